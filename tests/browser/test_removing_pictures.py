from playwright.sync_api import expect

from tests.pages import at
from tests.pictures import give_branding
from tournament.models import Picture


def test_the_crest_and_a_logo_go_only_after_a_question(open_page, live_server, event, organiser):
    give_branding(event, logos=1)
    page = open_page(live_server.url + at("branding", event), client=organiser)
    for left in (2, 1):
        page.get_by_text("Remove", exact=True).first.click()
        expect(page.get_by_text("Remove this picture?").first).to_be_visible()
        assert Picture.objects.count() == left
        with page.expect_navigation():
            page.get_by_role("button", name="Yes, remove the picture").click()
    assert not Picture.objects.exists()
