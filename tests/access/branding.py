from tests.access import ANYONE, ORGANISER

RULES = [(ORGANISER, "branding move_logo remove_picture"), (ANYONE, "branding_picture")]


def addresses(event):
    return {"branding_picture": f"/look/{'0' * 64}.png"}
