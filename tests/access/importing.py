from tests.access import DOOR

RULES = [
    (DOOR, "import import_template people_export"),
]
