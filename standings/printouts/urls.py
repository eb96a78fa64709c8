from django.urls import include, path

from standings.printouts import diplomas, door, fallback, index, matches, protocol

printouts = [
    path("", index.index, name="printouts"),
    path("consent/", door.consent_form, name="consent_form"),
    path("check-in/", door.check_in_list, name="check_in_list"),
    path("pairings/", matches.pairings, name="pairings"),
    path("slips/", matches.score_slips, name="score_slips"),
    path("bracket/", matches.brackets, name="brackets"),
    path("fallback/", fallback.fallback_sheet, name="fallback_sheet"),
    path("rules/", matches.rules_cards, name="rules_cards"),
    path("hall-poster/", matches.hall_poster, name="hall_poster"),
    path("protocol/", protocol.protocol, name="protocol"),
    path("diplomas/", diplomas.diplomas, name="diplomas"),
]
urlpatterns = [path("staff/<slug:slug>/printouts/", include(printouts))]
