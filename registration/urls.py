from django.urls import URLPattern, URLResolver, include, path

from registration.views import door, groups, guardians, online, person, privacy, rulebook, ticked

staff: list[URLPattern | URLResolver] = [
    path("people/", door.people, name="people"),
    path("people/new/", door.new_person, name="new_person"),
    path("people/import/", include("registration.importing.urls")),
    path("people/release/", door.release, name="release"),
    path("people/ticked/check-in/", ticked.check_in_ticked, name="check_in_ticked"),
    path("people/ticked/paper-forms/", ticked.paper_forms, name="paper_forms"),
    path("people/ticked/groups/", ticked.group_ticked, name="group_ticked"),
    path("people/no-photos/", door.no_photos, name="no_photos"),
    path("people/<int:number>/", person.details, name="person_details"),
    path("people/<int:number>/complete/", person.complete, name="complete"),
    path("people/<int:number>/undo-check-in/", door.undo_check_in, name="undo_check_in"),
    path("people/<int:number>/phoned/", door.phoned, name="phoned"),
    path("people/<int:number>/consent/", person.consent, name="consent"),
    path("people/<int:number>/erase/", privacy.erase_person, name="erase_person"),
    path("people/<int:number>/erase-guardian/", guardians.erase_guardian, name="erase_guardian"),
    path("settings/wording/", privacy.wording, name="wording"),
    path("settings/rulebook/", rulebook.rulebook_settings, name="rulebook_settings"),
    path("settings/groups/", groups.groups, name="groups"),
    path("settings/groups/categories/<int:pk>/", groups.edit_category, name="edit_category"),
    path("settings/groups/teams/<int:pk>/", groups.edit_team, name="edit_team"),
    path("settings/erasure/", privacy.erase_event, name="erasure"),
]
urlpatterns = [
    path("staff/<slug:slug>/", include(staff)),
    path("signup/<slug:slug>/", online.sign_up, name="sign_up"),
    path("my/<slug:token>/", online.my_signup, name="my_signup"),
    path("my/<slug:token>/change/", online.edit_my_signup, name="edit_my_signup"),
    path("rulebook/<slug:slug>/", rulebook.rulebook, name="rulebook"),
]
