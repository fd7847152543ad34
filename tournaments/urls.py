from django.urls import include, path

from tournaments.views import (
    clubs,
    desk,
    directing,
    entries,
    event,
    importing,
    match,
    settings,
    sheet,
    standings,
    telling,
    watching,
)

app_name = "tournaments"

one_event = [
    path("", watching.OverviewView.as_view(), name="overview"),
    path("standings/", standings.StandingsView.as_view(), name="standings"),
    path("bracket/", watching.BracketView.as_view(), name="bracket"),
    path("wall/", watching.WallView.as_view(), name="wall"),
    path("projector/", watching.ProjectorView.as_view(), name="projector"),
    path("embed/", telling.EmbeddedStandingsView.as_view(), name="embed"),
    path("pairings.txt", telling.pairings_as_text, name="pairings-text"),
    path("standings.txt", telling.standings_as_text, name="standings-text"),
    path("announce/", telling.announce, name="announce"),
    path("print/pairings/", event.printed_pairings, name="print-pairings"),
    path("print/sheets/", desk.printed_sheets, name="print-sheets"),
    path("export/<slug:name>.<slug:kind>", event.export, name="export"),
    path("entries/", entries.EntriesView.as_view(), name="entries"),
    path("entries/add/", entries.AddEntryView.as_view(), name="add-entry"),
    path("entries/import/", importing.import_roster, name="import"),
    path("entries/seeding/", entries.seed, name="seed"),
    path("entries/status/", entries.change_status, name="entry-status"),
    path("entries/<int:entry_id>/", entries.edit, name="entry"),
    path("register/", entries.register, name="register"),
    path("desk/", desk.desk, name="desk"),
    path("desk/act/", desk.act, name="act"),
    path("desk/tables/", directing.LiveTablesView.as_view(), name="live-tables"),
    path("desk/tables/act/", directing.act_on_tables, name="act-on-tables"),
    path("desk/tables/<int:pairing_id>/", directing.direct_table, name="direct"),
    path("log/", desk.audit_log, name="log"),
    path("settings/", settings.change_settings, name="settings"),
    path("matches/<int:pairing_id>/", match.MatchView.as_view(), name="match"),
]

urlpatterns = [
    path("tournaments/", clubs.event_list, name="list"),
    path("tournaments/new/", settings.new_event, name="new"),
    path("tournaments/<int:tournament_id>/", include(one_event)),
    path("sheets/<slug:key>/", sheet.SheetView.as_view(), name="sheet"),
    path("clubs/<int:club_id>/", clubs.club_events, name="club"),
    path("clubs/<int:club_id>/season/", clubs.season_page, name="season"),
    path("clubs/<int:club_id>/calendar/", telling.calendar_page, name="calendar"),
    path("clubs/<int:club_id>/calendar.ics", telling.calendar_feed, name="calendar-feed"),
    path("clubs/<int:club_id>/ratings/", clubs.ratings_page, name="ratings"),
]
