import pytest
from django.utils import timezone

from core.models import Allowance
from core.ratelimit import address_of, spend
from core.refusals import TooMany


def test_a_limit_holds_for_its_key_until_its_window_ends(db):
    spend("ann", 2, 60)
    spend("ann", 2, 60)
    with pytest.raises(TooMany) as refusal:
        spend("ann", 2, 60)
    assert 0 < int(refusal.value.headers["Retry-After"]) <= 60
    spend("bo", 2, 60)

    Allowance.objects.update(resets_at=timezone.now())
    spend("ann", 2, 60)


def test_a_households_ipv6_addresses_count_as_one(rf):
    addresses = ["2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    counted = [address_of(rf.get("/", REMOTE_ADDR=address)) for address in addresses]
    assert counted[0] == counted[1] != counted[2] and counted[3:] == ["192.0.2.1"] * 2
