"""A season's rated matches as one compressed file, made while it is being sent."""

import json
import threading
import zlib
from collections.abc import AsyncIterator

from channels.db import database_sync_to_async
from django.db.models import Max, QuerySet
from django.http import HttpRequest, StreamingHttpResponse

from bots import limits
from bots.models import LadderSeason, SeriesMatch
from core.ratelimit import address_of, spend
from games.packing import unpack_record

BATCH = 50
GZIP = 16 + zlib.MAX_WBITS
LEVEL = 3  # quick, since it is compressed afresh for each download
# However many download at once, a process packs one batch at a time, so that its tables still get their turns.
_packing = threading.Lock()


def download(request: HttpRequest, season: LadderSeason, after: int = 0) -> StreamingHttpResponse:
    """The records of matches numbered above `after`, one a line. Raises TooMany."""
    # A download manager asks for the headers first. The server would pack the whole file, and throw it away.
    wants_file = request.method != "HEAD"
    if wants_file:
        spend(f"season-records:{request.user.pk or address_of(request)}", limits.DOWNLOADS_PER_HOUR, 3600)
    # Matches that are played from now on are left for the next download, so that this one ends.
    last = SeriesMatch.objects.aggregate(last=Max("pk"))["last"] or 0
    matches = public_matches(season).filter(pk__lte=last)
    packer = RecordPacker(matches if wants_file else matches.none(), after)
    headers = {"Content-Disposition": f'attachment; filename="push-season-{season.number}.jsonl.gz"'}
    return StreamingHttpResponse(_chunks(packer), content_type="application/gzip", headers=headers)


def public_matches(season: LadderSeason) -> QuerySet[SeriesMatch]:
    """Its rated matches whose play is still kept, but for those of a bot that a moderator has hidden."""
    return SeriesMatch.objects.filter(
        season=season,
        match__private=False,
        match__packed_record__isnull=False,
        team0__bot__is_hidden=False,
        team1__bot__is_hidden=False,
    )


class RecordPacker:
    """Reads and compresses a batch at a time. Between batches it holds no rows, cursor or connection."""

    def __init__(self, matches: QuerySet[SeriesMatch], after: int) -> None:
        self._rows = matches.order_by("pk").values_list("pk", "match__players", "match__packed_record")
        self._after = after
        self._gzip = zlib.compressobj(LEVEL, wbits=GZIP)
        self.is_done = False

    def next_chunk(self) -> bytes:
        """The next piece of the file."""
        with _packing:
            rows = list(self._rows.filter(pk__gt=self._after)[:BATCH])
            lines = []
            for match_id, players, packed in rows:
                assert packed is not None
                self._after = match_id
                record = {"match": match_id, **unpack_record(bytes(packed), players)}
                lines.append(json.dumps(record, separators=(",", ":")) + "\n")
            self.is_done = len(rows) < BATCH
            chunk = self._gzip.compress("".join(lines).encode())
            return chunk + self._gzip.flush(zlib.Z_FINISH if self.is_done else zlib.Z_SYNC_FLUSH)


async def _chunks(packer: RecordPacker) -> AsyncIterator[bytes]:
    # Under ASGI, Django would read all of an ordinary iterator before it sent any.
    while not packer.is_done:
        yield await database_sync_to_async(packer.next_chunk)()
