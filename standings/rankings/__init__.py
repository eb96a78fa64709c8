"""The standings laid out for pages, printouts and files: rankings, cross-tables, brackets and players' cards."""
