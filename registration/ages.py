"""The ages that the forms and the importer agree on."""

ADULT_AGE = 18  # §4.4
OLDEST = 120
