"""The ladder page's download of a season's records."""

from django.http import HttpRequest, StreamingHttpResponse

from bots.ladder import reading, season_records


def download_records(request: HttpRequest, number: int) -> StreamingHttpResponse:
    """The season's public records, as a file."""
    return season_records.download(request, reading.find_season(number))
