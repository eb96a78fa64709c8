from playwright.sync_api import expect

from tests.browser.conftest import PROJECTOR
from tests.browser.waiting import skip_wait
from tests.serving import serving


def test_a_small_evening_runs_from_the_first_account_to_a_podium_settled_by_dice(tmp_path, open_page):
    with serving(tmp_path) as server:
        page = open_page(server.link)
        page.get_by_label("Name or nickname").fill("Olga")
        page.get_by_label("Password").fill("wolny los 2026")
        page.get_by_role("button", name="Let's begin").click()
        page.get_by_label("Name of the event").fill("Zima")
        page.get_by_role("button", name="Create the event").click()
        page.get_by_role("navigation").get_by_role("link", name="Settings").click()
        page.get_by_role("link", name="Games and rules").click()
        page.get_by_role("link", name="Shared scoring").click()
        page.get_by_label("Rounds in each game").fill("1")
        page.get_by_role("button", name="Save").click()

        projector = open_page(f"{server.address}/e/zima/screen/", size=PROJECTOR)
        page.get_by_role("link", name="Overview").click()
        page.get_by_role("link", name="Register someone").click()
        for number, name in enumerate(["Anna Nowak", "Bartek Lis"], 1):
            page.get_by_label("First name").fill(name.split()[0])
            page.get_by_label("Surname").fill(name.split()[1])
            for label in ("18 or over", "I accept the rules", "to organise the event"):
                page.get_by_label(label).check()
            page.get_by_role("button", name="Save").click()
            expect(page.get_by_role("status")).to_contain_text(f"{number} {name}")
        skip_wait(projector)
        expect(projector.get_by_text("Already here: 2")).to_be_visible()

        page.get_by_role("link", name="Desk", exact=True).click()
        page.get_by_role("button", name="Draw round 1 of every game").click()
        expect(page.locator(".match")).to_have_count(4)
        skip_wait(projector)
        expect(projector.locator(".direction:not(.idle)")).to_have_count(2)
        # Two games each: level on points, games won and round wins.
        for left, winner in zip((3, 2, 1, 0), ("Anna", "Bartek", "Anna", "Bartek"), strict=True):
            skip_wait(page)
            page.locator(".board").get_by_role("button", name=winner).click()
            expect(page.locator(".match")).to_have_count(left)

        skip_wait(projector)
        expect(projector.locator("footer")).to_contain_text("To the desk for a throw")
        skip_wait(page)
        page.get_by_role("link", name="A throw is needed").click()
        for anna, bartek, notice in (("4", "4", "still level"), ("2", "6", "The throw is saved")):
            page.get_by_label("Anna Nowak").fill(anna)
            page.get_by_label("Bartek Lis").fill(bartek)
            page.get_by_role("button", name="Save the throw").click()
            expect(page.locator("#notices")).to_contain_text(notice)

        skip_wait(projector)
        expect(projector.locator(".place-1")).to_be_visible()
        expect(projector.locator(".place-1")).to_contain_text("Bartek L.")
        expect(projector.locator(".place-2")).to_contain_text("Anna N.")
