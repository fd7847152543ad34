"""The list of a club's people, with what its directors have to settle, and the club's ratings."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.services.access import find_club, require_director
from accounts.services.clubs import change_club
from accounts.viewers import account_of
from accounts.views.clubs import club_context
from core.feedback import refusal_as_message, refusal_on
from core.forms import number_in
from core.refusals import NotFound
from tournaments.entry_forms import NewPersonForm
from tournaments.services import linking, merging, people, ratings
from tournaments.services.names import ClubPeople
from tournaments.services.rating_updates import bring_up_to_date

PAGE = 90


def people_page(request: HttpRequest, club_id: int) -> HttpResponse:
    """Everyone who plays at a club. Its directors add people and answer claims here."""
    club = find_club(request.user, club_id)
    people.require_may_see_people(request.user, club)
    context = club_context(request, club, "people")
    form = NewPersonForm(request.POST if "name" in request.POST else None)
    lookalikes = []
    if request.method == "POST":
        require_director(request.user, club)
        if not form.is_bound:
            _settle(request, club)
            return redirect("tournaments:people", club.pk)
    if form.is_valid():
        with refusal_on(form):
            name = form.cleaned_data["name"]
            known = ClubPeople(club.pk)
            if request.POST.get("asked") != name:
                lookalikes = [*known.namesakes(name), *known.near(name)]
            if not lookalikes:
                person = people.add_person(request.user, club, name, form.cleaned_data["note"])
                messages.success(request, _("Added %(name)s.") % {"name": person})
                return redirect("tournaments:people", club.pk)
    listed = people.search(club, request.GET.get("q", "")).select_related("rating")
    listed = listed.defer("rating__history", "rating__partners", "rating__opponents")
    bring_up_to_date(club.pk)
    context |= {
        "page": Paginator(listed, PAGE).get_page(request.GET.get("page")),
        "form": form,
        "lookalikes": lookalikes,
        "own": club.people.filter(user=request.user.pk or 0).first(),
        "own_claim": linking.open_claims(club).filter(user=request.user.pk or 0).first(),
    }
    if context["directs"]:
        context["claims"] = linking.open_claims(club)
        context["duplicates"] = merging.likely_duplicates(club.pk) if "duplicates" in request.GET else None
    return render(request, "tournaments/people/list.html", context)


def _settle(request: HttpRequest, club: Club) -> None:
    approved = number_in(request.POST, "approve")
    declined = number_in(request.POST, "decline")
    with refusal_as_message(request):
        if "public" in request.POST:
            change_club(account_of(request), club, people_are_public=request.POST["public"] == "yes")
        elif approved or declined:
            try:
                claim = linking.find_claim(request.user, approved or declined or 0)
            except NotFound as refusal:
                messages.info(request, refusal.message)
                return
            names = {"account": claim.user.name, "name": claim.person}
            if approved:
                linking.approve(request.user, claim)
                messages.success(request, _("The account %(account)s is linked to %(name)s.") % names)
            else:
                linking.decline(request.user, claim)
                messages.success(request, _("The account %(account)s is not %(name)s.") % names)


def ratings_page(request: HttpRequest, club_id: int) -> HttpResponse:
    """Those with enough matches in order, and then the rest, who have no place yet."""
    club = find_club(request.user, club_id)
    page = Paginator(ratings.settled_first(club), PAGE).get_page(request.GET.get("page"))
    rows = list(page)
    context = {
        "page": page,
        "settled": ratings.with_places(club, [row for row in rows if row.matches >= ratings.SETTLED_AFTER]),
        "newcomers": [row for row in rows if row.matches < ratings.SETTLED_AFTER],
        "settled_after": ratings.SETTLED_AFTER,
        "links": people.may_see_people(request.user, club),
    }
    return render(request, "tournaments/club/ratings.html", club_context(request, club, "ratings") | context)
