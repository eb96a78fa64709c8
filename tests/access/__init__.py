"""Who may open each address: one file for each part of the app.

A file has RULES. If the usual guess at an address does not fit a route, its `addresses(event)` gives one that does.
"""

ORGANISER = {"organiser"}
DESK = {"organiser", "desk"}
DOOR = {"organiser", "door"}
STAFF = DESK | DOOR
ANYONE = {*STAFF, "stranger"}
