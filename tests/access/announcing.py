from tests.access import STAFF

RULES = [(STAFF, "poster invitation_post invitation_picture")]
