import pytest
from django.utils import timezone

from accounts.errors import TooMany
from accounts.models import Allowance
from accounts.ratelimit import spend


def test_a_limit_holds_for_its_key_until_its_window_ends(db):
    spend("ann", 2, 60)
    spend("ann", 2, 60)
    with pytest.raises(TooMany) as refusal:
        spend("ann", 2, 60)
    assert 0 < int(refusal.value.headers["Retry-After"]) <= 60
    spend("bo", 2, 60)

    Allowance.objects.update(resets_at=timezone.now())
    spend("ann", 2, 60)
