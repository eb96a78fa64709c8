from django.urls import path

from standings.publishing import result_files, views

urlpatterns = [
    path("staff/<slug:slug>/printouts/results.xlsx", result_files.results_xlsx, name="results_xlsx"),
    path("staff/<slug:slug>/printouts/results.csv", result_files.results_csv, name="results_csv"),
    path("staff/<slug:slug>/afterwards/", views.afterwards, name="afterwards"),
    path("staff/<slug:slug>/afterwards/results.html", views.results_html, name="results_html"),
    path("staff/<slug:slug>/afterwards/podium.png", views.podium_png, name="podium_png"),
    path("staff/<slug:slug>/afterwards/figures/", views.figures, name="figures"),
]
