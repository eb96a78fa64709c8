from django.urls import path

from tournament.lan import views

urlpatterns = [
    path("phones/", views.page, name="phones"),
    path("phones/panel/", views.panel, name="phones_panel"),
    path("phones/switch/", views.press_switch, name="switch_phones"),
]
