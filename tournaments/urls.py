from django.urls import include, path

from tournaments.views import clubs, desk, entries, event, match, settings, sheet, standings

app_name = "tournaments"

one_event = [
    path("", event.overview, name="overview"),
    path("standings/", standings.standings, name="standings"),
    path("bracket/", event.bracket, name="bracket"),
    path("wall/", event.wall, name="wall"),
    path("projector/", event.projector, name="projector"),
    path("print/pairings/", event.printed_pairings, name="print-pairings"),
    path("print/sheets/", desk.printed_sheets, name="print-sheets"),
    path("export/<slug:name>.<slug:kind>", event.export, name="export"),
    path("entries/", entries.entry_list, name="entries"),
    path("entries/add/", entries.add, name="add-entry"),
    path("entries/import/", entries.import_roster, name="import"),
    path("entries/seeding/", entries.seed, name="seed"),
    path("entries/status/", entries.change_status, name="entry-status"),
    path("entries/<int:entry_id>/", entries.edit, name="entry"),
    path("register/", entries.register, name="register"),
    path("desk/", desk.desk, name="desk"),
    path("desk/act/", desk.act, name="act"),
    path("log/", desk.audit_log, name="log"),
    path("settings/", settings.change_settings, name="settings"),
    path("matches/<int:pairing_id>/", match.match_page, name="match"),
]

urlpatterns = [
    path("tournaments/", clubs.event_list, name="list"),
    path("tournaments/new/", settings.new_event, name="new"),
    path("tournaments/<int:tournament_id>/", include(one_event)),
    path("sheets/<slug:key>/", sheet.sheet, name="sheet"),
    path("clubs/<int:club_id>/", clubs.club_events, name="club"),
    path("clubs/<int:club_id>/season/", clubs.season_page, name="season"),
    path("clubs/<int:club_id>/ratings/", clubs.ratings_page, name="ratings"),
]
