from tests.access import STAFF

RULES = [(STAFF, "poster invitation invitation_picture")]
