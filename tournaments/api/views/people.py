"""The routes of a club's people, and of partners."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.access import find_club, require_director
from accounts.viewers import account_of
from core.api.serializers import checked
from core.api.views import Route
from tournaments.api import people_serializers as shapes
from tournaments.api.people_serializers import ClubPersonSerializer
from tournaments.api.serializers import EntrySerializer
from tournaments.api.views.events import InTournament
from tournaments.models import Person
from tournaments.services import anonymity, linking, merging, partners, people, regulars
from tournaments.services.names import ClubPeople
from tournaments.services.records import Record


class People(Route):
    """A club's people."""

    @extend_schema(parameters=[shapes.PeopleFilterSerializer], responses=ClubPersonSerializer(many=True))
    def get(self, request: Request, club_id: int) -> Response:
        """Lists them by name, without the merged and the anonymous. For members, unless the club opens it."""
        club = find_club(request.user, club_id)
        people.require_may_see_people(request.user, club)
        wanted = checked(shapes.PeopleFilterSerializer, request.query_params)
        if wanted.get("near"):
            known = ClubPeople(club.pk)
            found = [*known.namesakes(wanted["near"]), *known.near(wanted["near"])]
            return self.paged(found, ClubPersonSerializer)
        return self.paged(people.search(club, wanted.get("q", "")), ClubPersonSerializer)

    @extend_schema(request=shapes.PersonNameSerializer, responses={201: ClubPersonSerializer})
    def post(self, request: Request, club_id: int) -> Response:
        """A director adds a person. Two may share a name."""
        club = find_club(request.user, club_id)
        require_director(request.user, club)
        person = people.add_person(request.user, club, **checked(shapes.PersonNameSerializer, request.data))
        return Response(ClubPersonSerializer(person).data, 201)


class OfPerson(Route):
    """A route of one person."""

    person: Person

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Finds the person, for whoever may see their page."""
        super().initial(request, *args, **kwargs)
        self.person = people.find_person(request.user, kwargs["person_id"])

    def described(self, person: Person) -> Response:
        """The answer that shows a person."""
        return Response(ClubPersonSerializer(person).data)


class OnePerson(OfPerson):
    """A person."""

    @extend_schema(responses=shapes.PersonRecordSerializer)
    def get(self, request: Request, person_id: int) -> Response:
        """With their rating over time, their partners and their opponents."""
        return Response(shapes.PersonRecordSerializer(Record(self.person)).data)

    @extend_schema(request=shapes.PersonNameSerializer, responses=ClubPersonSerializer)
    def patch(self, request: Request, person_id: int) -> Response:
        """Corrects their name or note, in all their events too."""
        wanted = checked(shapes.PersonNameSerializer, request.data, partial=True)
        return self.described(people.change_person(request.user, self.person, **wanted))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, person_id: int) -> Response:
        """Removes someone who is in no event."""
        people.remove_person(request.user, self.person)
        return Response(status=204)


class Results(OfPerson):
    """A person's results."""

    @extend_schema(responses=shapes.PersonDaySerializer(many=True))
    def get(self, request: Request, person_id: int) -> Response:
        """Each day on which they played, latest first, with their matches."""
        record = Record(self.person)
        days: list[str] = self.paginate_queryset(record.days) or []
        results = record.results(days)
        rows = [{"day": day, "events": [one for one in results if str(one["day"]) == day]} for day in days]
        return self.get_paginated_response(shapes.PersonDaySerializer(rows, many=True).data)


class Merge(OfPerson):
    """A person's merge into another."""

    @extend_schema(request=shapes.MergeSerializer, responses={200: ClubPersonSerializer})
    def post(self, request: Request, person_id: int) -> Response:
        """All their results become the other's, who is the answer."""
        require_director(request.user, self.person.club)
        into = self.person.club.people.filter(
            pk=checked(shapes.MergeSerializer, request.data)["into"]
        ).first()
        return self.described(merging.merge(request.user, self.person, into))

    @extend_schema(responses={200: ClubPersonSerializer})
    def delete(self, request: Request, person_id: int) -> Response:
        """Undoes it."""
        return self.described(merging.undo_merge(request.user, self.person))


class Anonymity(OfPerson):
    """Making a person anonymous."""

    @extend_schema(request=None, responses={200: ClubPersonSerializer})
    def post(self, request: Request, person_id: int) -> Response:
        """Takes their name off everything for good, and keeps their results. For them, or a director."""
        return self.described(anonymity.anonymise(request.user, self.person))


class Account(OfPerson):
    """The link between a person and an account."""

    @extend_schema(request=shapes.AccountLinkSerializer, responses=ClubPersonSerializer)
    def put(self, request: Request, person_id: int) -> Response:
        """A director links them to a member."""
        username = checked(shapes.AccountLinkSerializer, request.data)["username"]
        return self.described(linking.link(request.user, self.person, username))

    @extend_schema(responses={200: ClubPersonSerializer})
    def delete(self, request: Request, person_id: int) -> Response:
        """Unlinks them. For them, or a director."""
        return self.described(linking.unlink(request.user, self.person))


class OwnClaim(OfPerson):
    """A member's claim to be a person."""

    @extend_schema(request=None, responses={200: ClubPersonSerializer})
    def post(self, request: Request, person_id: int) -> Response:
        """Says that this is you. Their `user` is set once a director approves."""
        linking.claim(account_of(request), self.person)
        return self.described(self.person)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, person_id: int) -> Response:
        """Takes your claim back."""
        linking.withdraw_claim(account_of(request), self.person)
        return Response(status=204)


class Claims(Route):
    """The claims in a club."""

    @extend_schema(responses=shapes.PersonClaimSerializer(many=True))
    def get(self, request: Request, club_id: int) -> Response:
        """Those that await a director."""
        club = find_club(request.user, club_id)
        require_director(request.user, club)
        return self.paged(linking.open_claims(club), shapes.PersonClaimSerializer)


class Approval(Route):
    """A director's answer to a claim."""

    @extend_schema(request=None, responses={200: ClubPersonSerializer})
    def post(self, request: Request, claim_id: int) -> Response:
        """Approves it, which links the account."""
        person = linking.approve(request.user, linking.find_claim(request.user, claim_id))
        return Response(ClubPersonSerializer(person).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, claim_id: int) -> Response:
        """Declines it."""
        linking.decline(request.user, linking.find_claim(request.user, claim_id))
        return Response(status=204)


class Regulars(InTournament):
    """Who could be entered."""

    open_methods = ()

    @extend_schema(responses=shapes.RegularSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The club's people who are not in this event, with their last partners. For directors."""
        return self.paged(regulars.regulars(self.tournament), shapes.RegularSerializer)


class Partner(InTournament):
    """The partner's place in an entry that someone registered."""

    open_methods = ("POST", "DELETE")

    @extend_schema(request=shapes.PartnerKeySerializer, responses={200: EntrySerializer})
    def post(self, request: Request, id: int, entry_id: int) -> Response:
        """Accepts an invitation, as the partner or a director; or with the entry's `key`, takes the place."""
        key = checked(shapes.PartnerKeySerializer, request.data).get("key")
        if key:
            entry = partners.join_by_link(account_of(request), self.tournament, key, entry_id)
        else:
            entry = partners.accept(request.user, self.tournament, entry_id)
        return Response(EntrySerializer(entry).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, entry_id: int) -> Response:
        """Declines an invitation, as the partner or a director."""
        partners.decline(request.user, self.tournament, entry_id)
        return Response(status=204)
