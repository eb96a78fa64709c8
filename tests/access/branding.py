from tests.access import ANYONE, ORGANISER

RULES = [(ORGANISER, "look move_logo remove_picture"), (ANYONE, "look_picture")]


def addresses(event):
    return {"look_picture": f"/look/{'0' * 64}.png"}
