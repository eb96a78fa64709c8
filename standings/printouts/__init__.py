"""Everything that is printed, from consent forms to diplomas."""
