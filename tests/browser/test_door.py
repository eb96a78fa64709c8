from playwright.sync_api import expect

from registration.services.attendance import check_in
from tests.browser.waiting import skip_wait
from tests.factories import sign_up
from tests.pages import at
from tests.registration.test_categories_and_teams import games_of, school


def type_fields(page, *texts):
    """Types each text, with Tab between them."""
    for index, text in enumerate(texts):
        if index:
            page.keyboard.press("Tab")
        page.keyboard.type(text)


def test_a_child_with_every_consent_is_registered_in_eight_clicks(open_page, live_server, event, door):
    page = open_page(live_server.url + at("new_person", event), client=door)
    page.evaluate("addEventListener('mousedown', () => sessionStorage.clicks = +(sessionStorage.clicks ?? 0) + 1)")
    type_fields(page, "Zosia", "Żak", "500000003")
    page.get_by_label("Warcaby").click()
    page.get_by_label("Under 18").click()
    type_fields(page, "", "Halina Żak")
    for consent in ("As the parent", "I accept the rules", "to organise", "to promote", "my image"):
        page.get_by_label(consent).click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("saved and checked in")
    person = event.people.get()
    assert (person.guardian, person.seats.count(), person.consents.count()) == ("Halina Żak", 3, 5)
    assert page.evaluate("sessionStorage.clicks") == "8"


def test_an_adult_is_registered_by_keyboard_alone(open_page, live_server, event, door):
    page = open_page(live_server.url + at("new_person", event), client=door)
    no_phone, every_game, tick = "", [""] * 4, " "
    type_fields(page, "Anna", "Nowak", no_phone, *every_game, tick, tick, tick)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("saved and checked in")
    assert event.people.get().minor is False


def test_saving_an_untouched_form_changes_nothing(open_page, live_server, event, organiser):
    person = sign_up(event, phone="+48500000001", minor=None)
    entries = event.history.count()
    page = open_page(live_server.url + at("home", event), client=organiser)
    game = at("edit_game", event, event.games.first().pk)
    for path in (
        at("person_details", event, 1),
        game,
        *(at(route, event) for route in ("details", "rules", "wording")),
    ):
        page.goto(live_server.url + path)
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator("#notices")).to_contain_text("Saved.")
    assert (event.history.count(), event.people.get().signed_up_at) == (entries, person.signed_up_at)


def test_the_list_finds_as_you_type_and_checks_in_with_one_click(open_page, live_server, event, door):
    sign_up(event)
    luczak = sign_up(event, first_name="Kuba", last_name="Łuczak")
    page = open_page(live_server.url + at("people", event), client=door)
    page.keyboard.type("luczak")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Check in").click()
    expect(page.locator("#counts")).to_contain_text("1 of 2")
    assert list(event.people.filter(checked_in=True)) == [luczak]

    page.keyboard.type("nowak\n")
    expect(page.get_by_role("button", name="Check in")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#counts")).to_contain_text("2 of 2")


def test_ticks_outlast_a_search_and_a_class_is_let_in_with_its_forms(open_page, live_server, event, door):
    for surname in ("Lis", "Lisek", "Lisowska", "Żak", "Paw"):
        sign_up(event, last_name=surname, minor=True, consents=[])
    page = open_page(live_server.url + at("people", event), client=door)
    expect(page.get_by_label("Anna Żak")).to_be_hidden()
    page.get_by_label("Tick several people").check()
    page.get_by_label("Anna Żak").check()
    page.get_by_role("searchbox").fill("lis")
    expect(page.locator("tbody tr")).to_have_count(3)
    page.get_by_label("Everyone shown").check()
    page.get_by_role("button", name="Signed forms").click()
    page.get_by_label("check them in too").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#counts")).to_contain_text("4 of 5")
    assert event.people.get(checked_in=False).last_name == "Paw"


def test_an_age_ticks_its_category_and_swaps_in_its_game(open_page, live_server, door):
    event, _young, _older = school(3)
    page = open_page(live_server.url + at("new_person", event), client=door)
    page.get_by_label("Age in years").fill("8")
    expect(page.get_by_label("Szachy I–III")).to_be_checked()
    page.get_by_label("Age in years").fill("11")
    expect(page.get_by_label("Szachy I–III")).to_be_hidden()
    page.get_by_label("First name").fill("Ola")
    page.get_by_label("Surname").fill("Żak")
    page.get_by_label("check in now").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("saved.")
    assert games_of(event.people.get()) == ["Szachy IV–VI", "Młynek"]


def test_a_check_in_stays_shown_and_the_next_poll_brings_the_other_doors(open_page, live_server, event, door):
    _here, elsewhere = sign_up(event), sign_up(event, last_name="Żak")
    page = open_page(live_server.url + at("people", event, query="sort=number"), client=door)
    with page.expect_response(lambda response: response.status == 304):
        skip_wait(page)
    page.route("**/people/?*", lambda poll: poll.abort())
    check_in(person=elsewhere, actor=None)

    page.locator("#person-1").get_by_role("button", name="Check in").click()
    expect(page.locator("#counts")).to_contain_text("2 of 2")
    # Leaving the list shows the last poll's page again.
    page.get_by_role("searchbox").hover()
    page.evaluate("new Promise((done) => setTimeout(done))")
    assert page.locator("tbody button").count() == 1
    expect(page.locator("#person-1")).to_contain_text("checked in")

    page.unroute("**/people/?*")
    skip_wait(page)
    expect(page.locator("#person-2")).to_contain_text("checked in")
    assert page.url.endswith("?sort=number")


def test_the_form_is_kept_for_the_next_person_and_through_a_lost_connection(open_page, live_server, event, door):
    page = open_page(live_server.url + at("new_person", event), client=door)
    page.evaluate("window.isKept = true")
    adult = ("", *[""] * 4, " ", " ", " ")
    type_fields(page, "Anna", "Nowak", *adult)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Anna Nowak")
    expect(page.locator("form.signup :checked:is([name=age], [name=rules], [name=organising])")).to_have_count(0)

    page.route("**/new/", lambda post: post.abort(), times=1)
    type_fields(page, "Jan", "Lis", *adult)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("status")).to_contain_text("Jan Lis")
    assert page.evaluate("window.isKept")

    type_fields(page, "Jan", "Lis", *adult)
    page.keyboard.press("Enter")
    expect(page.get_by_label("This is someone else")).to_be_visible()
    assert [person.name for person in event.people.all()] == ["Anna Nowak", "Jan Lis"]


def test_a_search_is_in_no_address_and_outlasts_sorting_and_going_back(open_page, live_server, event, door):
    for surname in ("Lisowska", "Lisek", "Paw"):
        sign_up(event, last_name=surname)
    page = open_page(live_server.url + at("people", event), client=door)
    visited = []
    page.on("framenavigated", lambda frame: visited.append(frame.url))
    found = page.locator("tbody b")

    page.keyboard.type("lis")
    expect(found).to_have_text(["Lisek", "Lisowska"])
    page.get_by_role("link", name="No.").click()
    expect(found).to_have_text(["Lisowska", "Lisek"])
    page.get_by_role("link", name="Lisek").click()
    expect(page.get_by_label("Surname")).to_have_value("Lisek")
    page.go_back()

    expect(found).to_have_text(["Lisowska", "Lisek"])
    expect(page.get_by_role("searchbox")).to_have_value("lis")
    assert visited[-1].endswith("?sort=number")
    assert not [address for address in visited if "q=" in address]
