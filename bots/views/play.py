"""Sitting down with a bot, from its page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.services.guests import account_or_nameless_guest
from bots.services import authoring, listing
from core.feedback import refusal_as_message
from core.refusals import Conflict
from games.services.tables import Place, place_for_bot
from games.views.lobby import start_table

# Who fills the other seats.
COMPANY = "expert"


def play(request: HttpRequest, bot_id: int) -> HttpResponse:
    """Start a friendly table against two of this bot, or with it as partner."""
    bot = authoring.bot_numbered(bot_id)
    listing.require_visible(request.user, bot)
    if request.method != "POST":
        return redirect(bot)
    with refusal_as_message(request):
        if bot.playing is None:
            raise Conflict(_("This bot has no version that can play."))
        own = place_for_bot(bot.playing.ref, request.user.pk)
        other = Place(bot=COMPANY)
        user = account_or_nameless_guest(request)
        others = [other, own, other] if "with" in request.POST else [own, other, own]
        return start_table(request, user, [Place(user), *others])
    return redirect(bot)
