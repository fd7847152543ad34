"""Matches between an author's bot and another, stored as the ladder stores them."""

import random

from bots.models import Bot, Version
from bots.models.bot import key_of
from bots.runner import Limits
from bots.runner.entrants import Script
from bots.runner.referee import Referee
from bots.traces.keeping import keep_logs_and_traces
from games.services.matches import submit_record


def play(folder, first, second):
    """One match of two deals between two Python sources, in which the first has seats 0 and 2."""
    entrants = []
    for name, source in (("mine", first), ("theirs", second)):
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
        entrants.append(Script(name, folder / f"{name}.py"))
    with Referee(entrants * 2, Limits()) as referee:
        return referee.play({"deals": [1, 2]}, random.Random(3))


def version_of(owner, name):
    bot = Bot.objects.create(owner=owner, name=name, key=key_of(name))
    bot.latest = bot.playing = Version.objects.create(bot=bot, number=1, status=Version.Status.ACCEPTED)
    bot.save()
    return bot.latest


def store(played, versions, origin="series:1.0"):
    match = submit_record(played.record, origin=origin)
    keep_logs_and_traces(versions, [(played, match)])
    return match
