"""Importing a list of sign-ups, in these steps. The first three use no Django.

1. `files` makes sheets of a file's bytes, with `text_files` or `workbooks`.
2. `locating` finds the list among them, or in `emails` or `typed_lines`. `layout` gives its columns their roles, by
   their `headings` or by `inferring` from their cells.
3. `rows` reads an `Entry` for each person, with one `*_cells` module for each kind of answer, then `groups` and
   `notes`. Whatever is left over becomes one of the `findings`, or a question.
4. `plan` says what the entries would do to the event, and does it: `matching` recognises people, and the `planner`
   gives games and seats.
5. `views`, `forms`, `corrections` and `preview` are the pages, and `words` puts findings into the user's language.
"""
