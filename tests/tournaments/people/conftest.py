import pytest

from accounts.models import Membership
from tests.support.events import WIN


@pytest.fixture
def play(night):
    """Plays an event of one match, which the first pair wins unless another card is given."""

    def play(winners, losers, card=WIN, **settings):
        night.open("swiss", 0, rounds=1, **settings)
        entries = [night.do("post", "entries/", _entry_of(pair)) for pair in (winners, losers)]
        night.entries = [entry["id"] for entry in entries]
        night.draw(1)
        [match] = night.matches()
        night.result(match, card if match["sides"][0] == night.entries[:1] else [deal[::-1] for deal in card])
        return [person for entry in entries for person in entry["people"]]

    return play


def _entry_of(pair):
    return {"players": pair.split(" & ")} if isinstance(pair, str) else {"people": pair}


@pytest.fixture
def member(night, make_user):
    """Makes an account that belongs to the night's club."""

    def member(username, name=""):
        user = make_user(username)
        user.display_name = name
        user.save()
        Membership.objects.create(club_id=night.club, user=user)
        return user

    return member
