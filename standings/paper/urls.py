from django.urls import path

from standings.paper.views import door, hall, index, results

urlpatterns = [
    path("", index.index, name="paper"),
    path("consent/", door.consent_form, name="consent_form"),
    path("check-in/", door.check_in_list, name="check_in_list"),
    path("pairings/", hall.pairings, name="pairings"),
    path("slips/", hall.score_slips, name="score_slips"),
    path("bracket/", hall.brackets, name="paper_brackets"),
    path("fallback/", hall.fallback_sheet, name="fallback_sheet"),
    path("rules/", hall.rules_cards, name="rules_cards"),
    path("poster/", hall.poster, name="poster"),
    path("protocol/", results.protocol, name="protocol"),
    path("diplomas/", results.diplomas, name="diplomas"),
    path("results.xlsx", results.results_xlsx, name="results_xlsx"),
    path("results.csv", results.results_csv, name="results_csv"),
]
