from django.urls import path, re_path

from tournament.web import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    re_path(r"^language/(?P<code>pl|en)/$", views.switch_language, name="language"),
]
