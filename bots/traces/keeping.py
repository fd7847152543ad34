"""Storing what the runner learnt of each side of a match."""

from collections.abc import Iterable, Sequence

from bots.ladder.history import keep_logs
from bots.models import BotLog, MatchTrace, Version
from bots.models.trace import SeatTrace
from bots.runner import Played
from games.models import Match


def log_of(played: Played, side: int, version: Version, match: Match | None = None) -> BotLog:
    """What one side wrote, and its fault if it made one. It is not yet saved."""
    is_at_fault = played.fault and played.sides[played.fault.seat] == side
    fault = played.fault.report if played.fault and is_at_fault else ""
    return BotLog(version=version, match=match, fault=fault, text=_laid_out(played, side)[0])


def keep_logs_and_traces(versions: Sequence[Version], matches: Iterable[tuple[Played, Match]]) -> None:
    """Store both for these matches between two versions, which are given by side."""
    logs = []
    traces = []
    for played, match in matches:
        for side, version in enumerate(versions):
            logs.append(log_of(played, side, version, match))
            if not version.bot.built_in:
                packed = MatchTrace.pack(_laid_out(played, side)[1])
                traces.append(MatchTrace(version=version, match=match, packed_seats=packed))
    keep_logs(logs)
    MatchTrace.objects.bulk_create(traces)


def _laid_out(played: Played, side: int) -> tuple[str, list[SeatTrace]]:
    """The side's logs as one text, and its seats' traces, which point into that."""
    text = ""
    seats: list[SeatTrace] = []
    for seat, trace in enumerate(played.traces):
        if played.sides[seat] != side:
            continue
        if played.logs[seat]:
            text += f"\nSeat {seat}:\n" if text else f"Seat {seat}:\n"
        seats.append(
            {
                "seat": seat,
                "seed": trace.seed,
                "calls": list(trace.calls),
                "log_start": len(text),
                "log_lengths": [None if part is None else len(part) for part in trace.written],
            }
        )
        text += played.logs[seat]
    return text, seats
