from django.urls import path

from tournament.staff import first_run, sign_in, volunteers

urlpatterns = [
    path("login/", sign_in.SignInView.as_view(), name="login"),
    path("logout/", sign_in.sign_out, name="logout"),
    path("join/<slug:token>/", sign_in.join, name="join"),
    path("join/<slug:token>/restore/", first_run.restore_first, name="restore_first"),
    path("team/", volunteers.team, name="team"),
    path("team/own-phone/", volunteers.own_phone_link, name="own_phone_link"),
    path("team/<int:pk>/", volunteers.member, name="member"),
    path("team/<int:pk>/invitation/", volunteers.invitation, name="invitation"),
    path("team/<int:pk>/link/", volunteers.new_link, name="new_link"),
    path("team/<int:pk>/remove/", volunteers.remove, name="remove_volunteer"),
]
