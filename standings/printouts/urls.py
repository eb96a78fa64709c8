from django.urls import include, path

from standings.printouts.views import door, index, matches, results

printouts = [
    path("", index.index, name="printouts"),
    path("consent/", door.consent_form, name="consent_form"),
    path("check-in/", door.check_in_list, name="check_in_list"),
    path("pairings/", matches.pairings, name="pairings"),
    path("slips/", matches.score_slips, name="score_slips"),
    path("bracket/", matches.brackets, name="brackets"),
    path("fallback/", matches.fallback_sheet, name="fallback_sheet"),
    path("rules/", matches.rules_cards, name="rules_cards"),
    path("hall-poster/", matches.hall_poster, name="hall_poster"),
    path("protocol/", results.protocol, name="protocol"),
    path("diplomas/", results.diplomas, name="diplomas"),
]
urlpatterns = [path("staff/<slug:slug>/printouts/", include(printouts))]
