from django.urls import include, path

from standings.results import stage_views, throw_views, views

_staff = [
    path("standings/", views.rankings, name="rankings"),
    path("standings/game/<int:pk>/cross-table/", views.game_cross_table, name="cross_table"),
    path("standings/verdict/", views.verdict, name="verdict"),
    path("standings/throw/", throw_views.throw, name="throw"),
    path("standings/throw/<int:pk>/strike-out/", throw_views.strike_out, name="strike_out"),
    path("desk/game/<int:pk>/next-stage/", stage_views.next_stage, name="finals"),
    path("desk/game/<int:pk>/stage/", stage_views.drawn_stage, name="drawn_stage"),
    path("standings/lock/", views.lock, name="lock"),
]
urlpatterns = [path("staff/<slug:slug>/", include(_staff))]
