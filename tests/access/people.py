from tests.access import ANYONE, DOOR, ORGANISER
from tests.pages import at

RULES = [
    (ANYONE, "sign_up my_signup edit_my_signup cancel_my_signup withdraw_my_consent rulebook"),
    (DOOR, "people new_person person_details check_in undo_check_in phoned consent cancel_signup release no_photos"),
    (DOOR, "withdraw complete erase_person erase_guardian person_data check_in_selected paper_forms assign_selected"),
    (DOOR, "paid message_everyone message_person"),
    (DOOR, "add_member replace_member restore_member join_partner part_lineup draw_partners"),
    (ORGANISER, "wording erasure rulebook_settings earlier_rulebook categories_and_teams edit_category edit_team"),
]


def addresses(event):
    everyone = "&".join(f"people={person.number}" for person in event.people.all())
    category, team = event.categories.first(), event.teams.first()
    return {
        **{
            route: at(route, event, query=everyone) for route in ("check_in_selected", "paper_forms", "assign_selected")
        },
        "edit_category": at("edit_category", event, category.pk if category else 0),
        "earlier_rulebook": at("earlier_rulebook", event, 0),
        "edit_team": at("edit_team", event, team.pk if team else 0),
        "withdraw": at("withdraw", event, event.people.first().number, query="kind=organising"),
        "withdraw_my_consent": f"/my/{event.people.first().token}/withdraw/?kind=organising",
    }
