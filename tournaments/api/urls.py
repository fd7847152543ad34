from django.urls import include, path

from tournaments.api.views import directing, events, fixtures, importing, matches, people, telling

one_tournament = [
    path("", events.OneTournament.as_view()),
    path("end/", events.End.as_view()),
    path("timer/", events.Timer.as_view()),
    path("seeding/", events.Seeding.as_view()),
    path("entries/", events.Entries.as_view()),
    path("entries/<int:entry_id>/", events.OneEntry.as_view()),
    path("entries/<int:entry_id>/partner/", people.Partner.as_view()),
    path("regulars/", people.Regulars.as_view()),
    path("registrations/", events.Registrations.as_view()),
    path("import/", importing.Import.as_view()),
    path("announcements/", telling.Announcements.as_view()),
    path("announcements/<int:announcement_id>/", telling.OneAnnouncement.as_view()),
    path("rounds/", matches.Rounds.as_view()),
    path("rounds/<int:number>/", matches.OneRound.as_view()),
    path("rounds/<int:number>/swap/", matches.Swap.as_view()),
    path("matches/", matches.Matches.as_view()),
    path("links/", fixtures.SheetLinks.as_view()),
    path("tables/", directing.LiveTables.as_view()),
    path("pause/", directing.PauseAll.as_view()),
    path("time/", directing.TimeForAll.as_view()),
    path("message/", directing.MessageToAll.as_view()),
    path("standings/", events.Standings.as_view()),
    path("audit/", events.Audit.as_view()),
]

one_person = [
    path("", people.OnePerson.as_view()),
    path("results/", people.Results.as_view()),
    path("merge/", people.Merge.as_view()),
    path("anonymity/", people.Anonymity.as_view()),
    path("account/", people.Account.as_view()),
    path("claim/", people.OwnClaim.as_view()),
]

urlpatterns = [
    path("calls/", directing.Calls.as_view()),
    path("tournaments/", events.Tournaments.as_view()),
    path("tournaments/<int:id>/", include(one_tournament)),
    path("matches/<int:id>/", matches.OneMatch.as_view()),
    path("matches/<int:id>/pause/", directing.PauseTable.as_view()),
    path("matches/<int:id>/time/", directing.TimeForTable.as_view()),
    path("matches/<int:id>/message/", directing.MessageToTable.as_view()),
    path("matches/<int:id>/substitute/", directing.SeatSubstitute.as_view()),
    path("matches/<int:id>/award/", directing.AwardMatch.as_view()),
    path("matches/<int:id>/result/", matches.Result.as_view()),
    path("matches/<int:id>/ready/", fixtures.Ready.as_view()),
    path("matches/<int:id>/forfeit/", matches.Forfeit.as_view()),
    path("clubs/<int:club_id>/season/", events.Season.as_view()),
    path("clubs/<int:club_id>/calendar/", telling.CalendarLink.as_view()),
    path("clubs/<int:club_id>/ratings/", events.Ratings.as_view()),
    path("clubs/<int:club_id>/people/", people.People.as_view()),
    path("clubs/<int:club_id>/claims/", people.Claims.as_view()),
    path("claims/<int:claim_id>/approval/", people.Approval.as_view()),
    path("people/<int:person_id>/", include(one_person)),
]
