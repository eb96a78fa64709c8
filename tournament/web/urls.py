from django.urls import path, re_path

from tournament.web import site

urlpatterns = [
    path("healthz", site.healthz, name="healthz"),
    re_path(r"^language/(?P<code>pl|en)/$", site.switch_language, name="language"),
]
