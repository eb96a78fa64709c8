from django.urls import path

from standings.publishing import views

urlpatterns = [
    path("staff/<slug:slug>/printouts/results.xlsx", views.results_xlsx, name="results_xlsx"),
    path("staff/<slug:slug>/printouts/results.csv", views.results_csv, name="results_csv"),
]
