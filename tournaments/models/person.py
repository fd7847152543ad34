"""A club's people, who last from one event to the next."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.site_names import shown_name
from core.text import searchable
from tournaments import limits


class PersonQuerySet(models.QuerySet["Person"]):
    """The usual ways of narrowing a club's people."""

    def named(self) -> "PersonQuerySet":
        """Everyone who can be looked up and entered."""
        return self.filter(merged_into=None, is_anonymous=False)


class Person(models.Model):
    """Someone who plays at a club, with or without an account. Two may share a name."""

    club = models.ForeignKey("accounts.Club", models.CASCADE, related_name="people")
    name = models.CharField(_("name"), max_length=limits.PLAYER_NAME)
    note = models.CharField(
        _("known as"),
        max_length=limits.PERSON_NOTE,
        blank=True,
        help_text=_("Tells two people of one name apart, such as “Leeds” or “senior”. It shows in pairings."),
    )
    # The label as `searchable` gives it.
    search_key = models.TextField(editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="people"
    )
    is_anonymous = models.BooleanField(default=False)
    # Anyone else exists only for their entries, and goes with the last of them, as a mistyped name should.
    added_by_hand = models.BooleanField(default=False)
    # A merged person's row stays, so that the merge can be undone and their spelling is still known.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="merged")
    user_before_merge = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    objects = PersonQuerySet.as_manager()

    class Meta:
        ordering = ["search_key", "id"]
        verbose_name_plural = "people"
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_person_an_account")]

    def __str__(self) -> str:
        return shown_name(self.label)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Keeps the search key in step with the name."""
        self.search_key = searchable(self.label)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        """Their page."""
        return f"/people/{self.pk}/"

    @property
    def label(self) -> str:
        """Their name, with whatever tells them from a namesake. It fits wherever a player's name does."""
        if not self.note:
            return self.name
        ending = f" ({self.note})"
        return self.name[: limits.PLAYER_NAME - len(ending)] + ending

    @property
    def reminder(self) -> str:
        """How long they have come, and with whom, for choosing between namesakes. It queries."""
        players = self.players.select_related("entry__tournament").order_by("pk")
        first = players.first()
        last = players.last()
        if first is None or last is None:
            return gettext("has not played yet")
        event = first.entry.tournament
        count = players.values("entry__tournament").order_by().distinct().count()
        since = date_format(event.played_on or event.created_at, "M Y")
        text = ngettext("%(count)d event, in %(since)s", "%(count)d events since %(since)s", count)
        text %= {"count": count, "since": since}
        for partner in last.entry.current_players:
            if partner.position != last.position:
                return gettext("%(events)s, last with %(partner)s") % {
                    "events": text,
                    "partner": partner.name,
                }
        return text


class PersonClaim(models.Model):
    """An account's word that it is this person, until a director approves it."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="claims")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="person_claims")
    # It is kept, so that the account is not taken for this person again.
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["person", "user"], name="one_claim_on_a_person")]

    def __str__(self) -> str:
        return f"{self.user} as {self.person}"
