"""Importing a list of sign-ups. Each step is a folder:

1. `files` makes sheets of a file's bytes.
2. `reading` finds the list among them, or in e-mails or typed lines, makes its `layout`, and walks its rows into
   `listed` people. A member of a pair or team is a person like any other, with the key of their lineup.
3. `columns` has one class for each thing that a list says of a person: its headings, reading, export and saving.
   They share `phrases`, which knows how people write names, classes, games, and yes or no.
4. `matching` recognises people, says what the import would do to the event, and does it.
5. `pages` are the upload, the preview and the export.

Whatever a step does not wholly understand becomes one of the `findings`, or a question.
"""
