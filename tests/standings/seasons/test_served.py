"""A season's public page, through the real server and its memory."""

from tests.serving import serving
from tests.tournament.server.visiting import Visitor, enter_result, signed_in, with_event

PAGE = "/e/season.liga/"


def test_the_page_is_kept_until_a_result_or_a_setting_changes(tmp_path):
    form = {"name": "Liga", "scoring": "points", "counting": "all", "podium": 3, "teams_by": "members"}
    with serving(with_event(tmp_path)) as server:
        staff, phone = signed_in(server), Visitor(server.address)
        staff.post("/seasons/new/", key="a" * 32, events=1, public_pages="on", **form)
        poll = {"If-None-Match": phone.get(PAGE).headers["ETag"]}
        unchanged = phone.get(PAGE, poll)
        # Django would have added its protective headers.
        assert (unchanged.status, unchanged.headers["Content-Security-Policy"]) == (304, None)
        enter_result(staff, 1)
        assert "Gracz1 Ż." in phone.get(PAGE, poll).text
        staff.post("/seasons/liga/settings/", **form, **{"initial-public_pages": "True"})
        assert phone.get(PAGE).status == 404
