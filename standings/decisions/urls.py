from django.urls import include, path

from standings.decisions import adjustments, buttons, leaving, pairings, views, winners

_staff = [
    path("player/<int:number>/arrive/", views.arrive, name="arrive"),
    path("player/<int:number>/go-home/", views.go_home, name="go_home"),
    path("player/<int:number>/come-back/", views.come_back, name="come_back"),
    path("player/<int:number>/games/", views.change_games, name="change_games"),
    path("player/<int:number>/disqualify/", views.disqualify, name="disqualify"),
    path("player/<int:number>/exempt/", views.exempt, name="exempt"),
    path("desk/match/<int:pk>/correct/", views.correct, name="correct"),
    path("desk/game/<int:pk>/round/<int:number>/undo/", views.undo_draw, name="undo_draw"),
    path("desk/game/<int:pk>/end/", views.end_game, name="end_game"),
    path("desk/game/<int:pk>/reopen/", views.reopen_game, name="reopen_game"),
    path("desk/game/<int:pk>/winners/", winners.winners, name="seat_winners"),
    path("desk/game/<int:pk>/stage/swap/", pairings.swap_in_stage, name="swap_entrants"),
    path("desk/game/<int:pk>/adjust/<int:player>/", adjustments.adjustment, name="adjustment"),
    path("desk/adjustment/<int:pk>/strike-out/", adjustments.strike_out, name="strike_out_adjustment"),
    path("desk/match/<int:pk>/undo/", buttons.undo_result, name="undo_result"),
    path("desk/away/<int:number>/", buttons.away, name="away"),
    path("desk/game/<int:pk>/board/", buttons.close_board, name="close_board"),
    path("desk/game/<int:pk>/latecomer/", pairings.pair_latecomer, name="pair_latecomer"),
    path("desk/game/<int:pk>/round/<int:number>/swap/<int:player>/", pairings.swap, name="swap"),
    path("desk/game/<int:pk>/round/<int:number>/seat/<int:player>/", pairings.reseat, name="reseat"),
    path("people/<int:number>/check-in/", buttons.check_in, name="check_in"),
    path("people/<int:number>/cancel/", leaving.cancel_signup, name="cancel_signup"),
    path("people/<int:number>/withdraw/", leaving.withdraw, name="withdraw"),
]
urlpatterns = [
    path("staff/<slug:slug>/", include(_staff)),
    path("my/<slug:token>/cancel/", leaving.cancel_my_signup, name="cancel_my_signup"),
    path("my/<slug:token>/withdraw/", leaving.withdraw_my_consent, name="withdraw_my_consent"),
]
