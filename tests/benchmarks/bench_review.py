"""The coach's review beside 1.0's: its cost, the planted blunders that it finds, and whether its other marks are true."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections import Counter

from engine import read_action
from engine.coach.decisions import decisions_in
from engine.events import seen_by
from engine.players import Expert, Greedy, Master, play_deal, play_match
from engine.records import replay
from engine.search import Knowledge, margin_for
from tests.benchmarks.blunders import KINDS, match_with_blunders
from tests.benchmarks.figures import verdict
from tests.support.baseline import RELEASE, export
from tests.support.server import ROOT

MATCHES, MASTERS_MATCHES, AUDITS = 6, 1, 150
MOST_SECONDS = 5

# Each release runs this in its own folder. As the site does, it keeps three marks a seat.
REVIEWER = """
import json, sys, time
from engine.coach import hint_for, review_deal
from engine.events import seen_by
from engine.records import replay

for line in sys.stdin:
    began, deals = time.process_time(), []
    replay(json.loads(line), lambda *frame: deals[-1].append(frame) if frame[1] else deals.append([frame]))
    marks = []
    for seat in range(4):
        found = [mark for frames in deals for mark in review_deal(frames, [seat])]
        marks += sorted(found, key=lambda mark: -mark.cost)[:3]
    answer = {"seconds": time.process_time() - began, "marks": []}
    for mark in marks:
        frames = deals[mark.deal - 1][: mark.action + 1]
        seen = seen_by(mark.seat, [event for frame in frames for event in frame[2]])
        better = [action.to_json() for action in hint_for(frames[-1][0].view(mark.seat), seen).actions]
        answer["marks"].append({**mark._asdict(), "better": better})
    print(json.dumps(answer))
"""


def reviews_by(folder, records):
    lines = "".join(json.dumps(record) + "\n" for record in records)
    command = [sys.executable, "-S", "-c", REVIEWER]
    done = subprocess.run(command, cwd=folder, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def decision_of(record, mark):
    deals = []
    replay(record, lambda *frame: deals[-1].append(frame) if frame[1] else deals.append([frame]))
    decisions = decisions_in(deals[mark["deal"] - 1], [mark["seat"]])
    return next(one for one in decisions if one.place == mark["action"])


def played_out(deal, decision, actions):
    """Neither review plays deals out with `expert`, so this is a third opinion."""
    events = seen_by(None, decision.seen)
    for action in actions:
        deal, news = deal.apply(action)
        events += news
    return margin_for(decision.view.seat, play_deal(deal, [Expert() for _ in range(4)], events))


def audit(marked, audits):
    """What the marks' advice gains on average when the deal is played to its end, and the 95% error of that."""
    chance, gains = random.Random(0), []
    for record, mark in marked:
        decision, better = decision_of(record, mark), [read_action(action) for action in mark["better"]]
        knowledge = Knowledge(decision.view, decision.seen)
        for _ in range(-(-audits // len(marked))):
            deal = knowledge.sample(chance)
            gains.append(played_out(deal, decision, better) - played_out(deal, decision, decision.played))
    return statistics.fmean(gains), 1.96 * statistics.stdev(gains) / len(gains) ** 0.5


def measure(name, folder, matches, masters, audits):
    """Prints a release's figures. Gives its mean seconds a match, and how many blunders it found."""
    reviews = reviews_by(folder, [record for record, _ in matches])
    found, others = Counter(), []
    for (record, planted), review in zip(matches, reviews, strict=True):
        for mark in review["marks"]:
            if kind := planted.get((mark["deal"], mark["action"])):
                found[kind] += 1
            else:
                others.append((record, mark))
    seconds = [review["seconds"] for review in reviews]
    counts = Counter(kind for _, planted in matches for kind in planted.values())
    print(
        f"{name}: {statistics.fmean(seconds):.1f} processor seconds a match, and {max(seconds):.1f} at most"
    )
    print(f"  Found {found.total()} of {counts.total()} planted blunders")
    for kind in KINDS:
        print(f"    {kind.__name__:24}{found[kind.__name__]:3} of {counts[kind.__name__]}")
    if others and audits:
        claimed = statistics.fmean(mark["cost"] for _, mark in others)
        gain, error = audit(others, audits)
        print(
            f"  {len(others)} other marks claim {claimed:.0f} points, and play out to {gain:.0f} ± {error:.0f}"
        )
    own = sum(len(review["marks"]) for review in reviews_by(folder, masters))
    print(f"  {own} marks on {len(masters)} matches of master's own", flush=True)
    return statistics.fmean(seconds), found.total()


def main(count=MATCHES, masters_count=MASTERS_MATCHES, audits=AUDITS):
    matches = [match_with_blunders([Greedy(), Expert(), Greedy(), Expert()], seed) for seed in range(count)]
    masters = [
        play_match([Master() for _ in range(4)], random.Random(seed)).record("abcd")
        for seed in range(masters_count)
    ]
    seconds, found = measure("Today", ROOT, matches, masters, audits)
    with tempfile.TemporaryDirectory() as folder:
        old_seconds, old_found = measure("1.0", export(RELEASE, folder), matches, masters, audits)
    ratio = seconds / old_seconds
    print(f"It takes {ratio:.2f} of 1.0's time. A quarter: {verdict(ratio <= 0.25)}.")
    print(f"At most {MOST_SECONDS} seconds: {verdict(seconds <= MOST_SECONDS)}.")
    print(f"No fewer blunders found: {verdict(found >= old_found)}.")
