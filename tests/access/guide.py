from tests.access import ANYONE

RULES = [(ANYONE, "guide guide_page")]


def addresses(event):
    return {"guide_page": "/guide/backups/"}
