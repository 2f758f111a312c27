from django.urls import include, path

from combat.views import (
    actions,
    attack,
    campaigns,
    combatants,
    encounters,
    forecast,
    gm_screen,
    history,
    import_export,
    members,
    players,
    seat_actions,
    seats,
    selection,
    share,
    tracker,
)

_encounter = [
    path("", tracker.page, name="encounter"),
    path("stream/", tracker.stream, name="encounter-stream"),
    path("newer/", tracker.newer, name="newer"),
    path("log/", history.whole_log, name="log"),
    path("log/gm.md", import_export.log, {"for_players": False}, name="log-gm"),
    path("log/players.md", import_export.log, {"for_players": True}, name="log-players"),
    path("undo/", history.undo, name="undo"),
    path("redo/", history.redo, name="redo"),
    path("preview/", attack.preview, name="preview"),
    path("fire/", attack.fire, name="fire"),
    path("answer/", attack.answer, name="answer"),
    path("do/<slug:name>/", actions.do, name="do"),
    path("combatant/", combatants.dialog, name="combatant"),
    path("selection/", selection.bar, name="selection"),
    path("share/", share.dialog, name="share"),
    path("share/show/", share.show, name="show"),
    path("share/seats/", share.seating, name="seating"),
    path("share/replace/", share.replace_link, name="replace-link"),
    path("request/", seats.settle_request, name="settle-request"),
    path("members/", members.cards, name="members"),
    path("forecast/", forecast.page, name="forecast"),
    path("forecast/batch/", forecast.batch, name="forecast-batch"),
    path("again/", encounters.run_again, name="run-again"),
    path("duplicate/", encounters.duplicate, name="duplicate"),
    path("delete/", encounters.set_deleted, {"deleted": True}, name="delete"),
    path("restore/", encounters.set_deleted, {"deleted": False}, name="restore"),
]

_campaign = [
    path("", campaigns.page, name="campaign"),
    path("show/", campaigns.show, name="campaign-show"),
    path("replace-link/", campaigns.replace_link, name="campaign-replace-link"),
    path("seats/", campaigns.seating, name="campaign-seats"),
    path("delete/", campaigns.set_deleted, {"deleted": True}, name="campaign-delete"),
    path("restore/", campaigns.set_deleted, {"deleted": False}, name="campaign-restore"),
    path("export/", import_export.export, name="campaign-export"),
]

_play = [
    path("", players.page, name="play"),
    path("stream/", players.stream, name="play-stream"),
    path("seat/", seats.choose, name="choose-seat"),
    path("leave/", seats.leave, name="leave-seat"),
    path("do/<slug:name>/", seat_actions.do, name="seat-do"),
    path("answer/", seat_actions.answer, name="seat-answer"),
    path("withdraw/", seat_actions.withdraw, name="seat-withdraw"),
]

urlpatterns = [
    path("", encounters.index, name="encounters"),
    path("encounters/sample/", encounters.add_sample, name="add-sample"),
    path("encounters/<int:pk>/", include(_encounter)),
    path("campaigns/", campaigns.index, name="campaigns"),
    path("campaigns/import/", import_export.import_file, name="campaign-import"),
    path("campaigns/<int:pk>/", include(_campaign)),
    path("play/<slug:token>/", include(_play)),
    path("tools/", include("combat.calculators.urls")),
    path("screen/", gm_screen.page, name="gm-screen"),
]
