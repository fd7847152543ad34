import gzip

import pytest
from django.http import HttpResponse

from core.middleware import GZipMiddleware

PAGE = b"<p>A row of the standings</p>" * 500
SIGNED_IN = {"Cookie": "sessionid=x"}


def answer(request, body=PAGE, kind="text/html"):
    return GZipMiddleware(lambda request: HttpResponse(body, kind))(request)


@pytest.mark.parametrize(
    ("address", "secure", "headers", "compressed"),
    [
        ("/?q=a", True, {}, True),
        ("/?q=a", False, SIGNED_IN, True),
        ("/", True, {**SIGNED_IN, "Sec-Fetch-Site": "cross-site"}, True),
        ("/?q=a", True, {**SIGNED_IN, "Sec-Fetch-Site": "same-origin"}, True),
        ("/?q=a", True, {**SIGNED_IN, "Sec-Fetch-Site": "cross-site"}, False),
        ("/?q=a", True, {**SIGNED_IN, "Sec-Fetch-Site": "same-site"}, False),
        ("/?q=a", True, SIGNED_IN, False),
    ],
)
def test_a_page_is_compressed_unless_another_site_may_have_chosen_its_words(
    rf, address, secure, headers, compressed
):
    response = answer(rf.get(address, secure=secure, headers={**headers, "Accept-Encoding": "gzip"}))
    assert response.has_header("Content-Encoding") == compressed
    assert (gzip.decompress(response.content) if compressed else response.content) == PAGE


def test_answers_to_forms_small_pages_and_archives_are_left_alone(rf):
    accepts = {"Accept-Encoding": "gzip"}
    assert answer(rf.post("/", headers=accepts)).content == PAGE
    assert answer(rf.get("/", headers=accepts), PAGE[:1000]).content == PAGE[:1000]
    assert answer(rf.get("/", headers=accepts), kind="application/zip").content == PAGE
