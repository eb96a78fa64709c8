"""Sign-up lists: `files` makes sheets of bytes, `layout` finds the columns, `rows` reads people, `plan` saves them."""
