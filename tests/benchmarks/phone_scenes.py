"""What bench_phones measures. Each scene gives a way to make one change, and the pages that the phones are on."""

import itertools
import random

from tests.support.accounts import make_tokens
from tests.support.phones import make_sessions
from tests.support.swiss import Swiss, made_up_name, random_card, send

PHONES = 100
PAIRS = 50
LADDER_BOTS = 20
WALL_TABLES = 15


class Scenes:
    """Signed in, each phone has something of its own on the page: a seat, a private table or, for some, a bot."""

    NAMES = ("pairings", "search", "standings", "projector", "sheets", "spread", "wall", "lobby", "ladder")

    def __init__(self, site):
        self.site = site
        self.usernames = [f"player{number}" for number in range(PHONES)]
        director, *tokens = make_tokens(site, ["director", *self.usernames])
        self.director = site.client(director)
        self.clients = [site.client(token) for token in tokens]
        self.sessions = make_sessions(site, self.usernames)
        self.club = send(self.director, "POST", "clubs/", {"name": "Club", "is_public": True})["id"]
        chance = random.Random(0)
        self.names = [made_up_name(chance) for _ in range(2 * PAIRS)]
        self.event = None
        self.makers = None
        self.author = None
        self.online = None

    def _result(self, *pages):
        if self.event is None:
            self.event = Swiss(self.director, self.club, zip(self.names[::2], self.names[1::2], strict=True))
            self.site.python(
                "from accounts.models import User; from tournaments.models import Player\n"
                f"for name, username in {list(zip(self.names, self.usernames, strict=True))}:\n"
                "    Player.objects.filter(name=name).update(user=User.objects.get(username=username))"
            )
            for _ in range(3):
                self.event.next_round()
        # No measured result ends its round.
        if len(self.event.open) < 5:
            self.event.next_round()
        return self.event.enter_result, [self.event.url + page for page in pages]

    def pairings(self):
        return self._result("")

    def search(self):
        """Each phone has looked for a different name under "Where do I sit?"."""
        return self._result(*(f"?q={name}" for name in self.names))

    def standings(self):
        return self._result("standings/")

    def projector(self):
        return self._result("projector/")

    def spread(self):
        """One phone is on the pairings. A hundred are spread over the event's pages."""
        return self._result("", "standings/", "projector/", "entries/", f"?q={self.names[0]}", "?round=1")

    def sheets(self):
        """Four phones are on each table's score sheet, and the first table's result is entered again and again."""
        self._result()
        keys = self.site.python(
            "from tournaments.models import Pairing\n"
            f"sheets = Pairing.objects.filter(tournament={self.event.id}, round__number={self.event.round})\n"
            "print(*sheets.order_by('pk').values_list('key', flat=True), sheets.order_by('pk')[0].pk)"
        ).split()
        route = f"matches/{keys.pop()}/result/"

        def correct():
            send(self.director, "PUT", route, {"deals": random_card(self.event.chance)})

        return correct, [f"/sheets/{key}/" for key in keys]

    def wall(self):
        """Each phone also holds a socket to each table in play."""
        if self.online is None:
            names = [f"online{number}" for number in range(2 * PAIRS)]
            make_tokens(self.site, names)
            self.site.python(
                "from accounts.models import Membership, User\n"
                f"for user in User.objects.filter(username__in={names}):\n"
                f"    Membership.objects.create(club_id={self.club}, user=user, role='member')"
            )
            pairs = zip(names[::2], names[1::2], strict=True)
            self.online = Swiss(self.director, self.club, pairs, venue="online", no_show_minutes=120)
        if len(self.online.open) < WALL_TABLES:
            self.online.next_round()
        while len(self.online.open) > WALL_TABLES:
            self.online.enter_result()
        return self.online.enter_result, [self.online.url + "wall/"]

    def lobby(self):
        """Somebody makes a public table."""

        def new_table(client, **settings):
            send(client, "POST", "tables/", {"seats": [None] * 4, **settings})

        if self.makers is None:
            self.makers = itertools.cycle(self.clients)
            for client in self.clients:
                new_table(client, private=True)
        return lambda: new_table(next(self.makers)), ["/tables/"]

    def ladder(self):
        """An author pauses or resumes a bot."""
        if self.author is None:
            self.author = self.clients[0]
            self.pausing = itertools.cycle([True, False])
            self.bot = self.site.python(
                "from accounts.models import User; from bots.models import Bot\n"
                f"for name in {self.usernames[:LADDER_BOTS]}:\n"
                "    bot = Bot.objects.create(name=name, key=name, owner=User.objects.get(username=name))\n"
                "    bot.latest = bot.playing = bot.versions.create(number=1, status='accepted')\n"
                "    bot.save()\n"
                "    print(bot.pk)"
            ).split()[0]

        def change():
            send(self.author, "PATCH", f"bots/{self.bot}/", {"paused": next(self.pausing)})

        return change, ["/ladder/"]
