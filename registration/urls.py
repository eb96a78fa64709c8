from django.urls import include, path

from registration.messaging import views as messaging
from registration.privacy import views as privacy
from registration.terms import views as terms
from registration.views import bulk, categories_and_teams, door, lineups, online, people_list, person

_staff = [
    path("people/", people_list.people, name="people"),
    path("people/new/", door.new_person, name="new_person"),
    path("people/release/", door.release, name="release"),
    path("people/selected/check-in/", bulk.check_in_selected, name="check_in_selected"),
    path("people/selected/paper-forms/", bulk.paper_forms, name="paper_forms"),
    path("people/selected/assign/", bulk.assign_selected, name="assign_selected"),
    path("people/no-photos/", door.no_photos, name="no_photos"),
    path("people/<int:number>/", person.details, name="person_details"),
    path("people/<int:number>/complete/", door.complete, name="complete"),
    path("people/<int:number>/undo-check-in/", door.undo_check_in, name="undo_check_in"),
    path("people/<int:number>/add-member/", lineups.add_member, name="add_member"),
    path("people/<int:number>/replace/", lineups.replace_member, name="replace_member"),
    path("people/<int:number>/restore/", lineups.restore_member, name="restore_member"),
    path("people/<int:number>/join/", lineups.join_partner, name="join_partner"),
    path("people/<int:number>/part/", lineups.part_lineup, name="part_lineup"),
    path("people/partners/", lineups.draw_partners, name="draw_partners"),
    path("people/<int:number>/phoned/", door.phoned, name="phoned"),
    path("people/<int:number>/paid/", door.paid, name="paid"),
    path("people/messages/", messaging.to_everyone, name="message_everyone"),
    path("people/<int:number>/message/", messaging.to_one, name="message_person"),
    path("people/<int:number>/consent/", person.consent, name="consent"),
    path("people/<int:number>/erase/", privacy.erase_person, name="erase_person"),
    path("people/<int:number>/erase-guardian/", privacy.erase_guardian, name="erase_guardian"),
    path("settings/erasure/", privacy.erase_event, name="erasure"),
    path("settings/wording/", terms.wording, name="wording"),
    path("settings/rulebook/", terms.rulebook_settings, name="rulebook_settings"),
    path("settings/rulebook/<int:pk>/", terms.earlier_rulebook, name="earlier_rulebook"),
    path("settings/categories/", categories_and_teams.overview, name="categories_and_teams"),
    path("settings/categories/<int:pk>/", categories_and_teams.edit_category, name="edit_category"),
    path("settings/teams/<int:pk>/", categories_and_teams.edit_team, name="edit_team"),
]
urlpatterns = [
    path("staff/<slug:slug>/", include(_staff)),
    path("signup/<slug:slug>/", online.sign_up, name="sign_up"),
    path("my/<slug:token>/", online.my_signup, name="my_signup"),
    path("my/<slug:token>/change/", online.edit_my_signup, name="edit_my_signup"),
    path("rulebook/<slug:slug>/", terms.rulebook, name="rulebook"),
]
