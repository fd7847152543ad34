"""The pages of clubs, their members and their invitations."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import ClubForm
from accounts.models import Club, Membership
from accounts.services import access, clubs, door, members
from accounts.services.guests import account_or_guest
from accounts.viewers import account_of
from core.feedback import refusal_as_message, refusal_on
from core.text import visible


def club_context(request: HttpRequest, club: Club, tab: str) -> dict[str, object]:
    """What clubs/base.html needs."""
    role = access.role_in(request.user, club)
    return {"club": club, "tab": tab, "role": role, "directs": role == Membership.Role.DIRECTOR}


def club_list(request: HttpRequest) -> HttpResponse:
    """The viewer's clubs, and then the public ones."""
    own = Membership.objects.filter(user=request.user.pk).select_related("club").order_by("club__name")
    others = Club.objects.filter(is_public=True).exclude(pk__in=own.values("club"))
    others = others.annotate(size=Count("memberships")).order_by("name", "id")
    page = Paginator(others, 50).get_page(request.GET.get("page"))
    return render(request, "clubs/list.html", {"own": own, "page": page})


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    """Make a club, and go on to `next` or to its page."""
    if account_of(request).is_guest:
        messages.info(request, _("To run a club you need a username and password. Choose them here first."))
        return redirect("/account/")
    form = ClubForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            club = clubs.create_club(account_of(request), **form.cleaned_data)
            onward = request.GET.get("next", "")
            return redirect(
                onward if onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None) else club
            )
    return render(request, "clubs/new.html", {"form": form})


@login_required
def club_settings(request: HttpRequest, club_id: int) -> HttpResponse:
    """Show and save a club's settings."""
    club = access.find_club(request.user, club_id)
    access.require_director(request.user, club)
    # The form gets its own copy, since it writes even a refused name onto its instance.
    form = ClubForm(request.POST or None, instance=Club.objects.get(pk=club.pk))
    if form.is_valid():
        with refusal_on(form):
            clubs.change_club(account_of(request), club, **form.changes)
            messages.success(request, _("The settings are saved."))
            return redirect(club)
    return render(request, "clubs/settings.html", {**club_context(request, club, "settings"), "form": form})


@require_POST
@login_required
def delete_club(request: HttpRequest, club_id: int) -> HttpResponse:
    """Delete a club, once its director has typed its name."""
    club = access.find_club(request.user, club_id)
    access.require_director(request.user, club)
    if visible(request.POST.get("name", "")) != visible(club.name):
        messages.error(request, _("That is not the club's name, so nothing was deleted."))
        return redirect("clubs:settings", club.pk)
    clubs.delete_club(account_of(request), club)
    messages.success(request, _("The club is deleted."))
    return redirect("clubs:list")


@login_required
def member_list(request: HttpRequest, club_id: int) -> HttpResponse:
    """A club's members, and for a director its invitations."""
    club = access.find_club(request.user, club_id)
    context = {**club_context(request, club, "members"), "members": members.members_of(request.user, club)}
    if context["directs"]:
        context["invitations"] = members.open_invitations(request.user, club)
    return render(request, "clubs/members.html", context)


@require_POST
@login_required
def set_role(request: HttpRequest, club_id: int, membership_id: int) -> HttpResponse:
    """Change a member's role."""
    club = access.find_club(request.user, club_id)
    with refusal_as_message(request):
        members.set_role(account_of(request), club, membership_id, request.POST.get("role", ""))
    return redirect("clubs:members", club.pk)


@require_POST
@login_required
def remove_member(request: HttpRequest, club_id: int, membership_id: int) -> HttpResponse:
    """Remove a member, or leave."""
    club = access.find_club(request.user, club_id)
    with refusal_as_message(request):
        members.remove_member(account_of(request), club, membership_id)
    if access.belongs_to(request.user, club):
        return redirect("clubs:members", club.pk)
    return redirect("clubs:list")


@require_POST
@login_required
def invite(request: HttpRequest, club_id: int) -> HttpResponse:
    """Make an invitation link."""
    club = access.find_club(request.user, club_id)
    with refusal_as_message(request):
        members.invite(account_of(request), club, request.POST.get("role", ""))
    return redirect("clubs:members", club.pk)


@require_POST
@login_required
def cancel_invitation(request: HttpRequest, club_id: int, invitation_id: int) -> HttpResponse:
    """Cancel an invitation link."""
    club = access.find_club(request.user, club_id)
    members.cancel_invitation(account_of(request), club, invitation_id)
    return redirect("clubs:members", club.pk)


def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Show an invitation, and accept it, as a new guest if need be."""
    found = members.find_invitation(key)
    door.remember_invitation(request, key)
    if request.method == "POST":
        with refusal_as_message(request):
            user = account_or_guest(request, request.POST.get("name", ""))
            membership = members.accept_invitation(user, key)
            messages.success(request, _("Welcome to %(club)s.") % {"club": found.club})
            is_scorer = membership.role == Membership.Role.SCORER
            return redirect(found.club.get_absolute_url() + ("results/" if is_scorer else ""))
    return render(request, "clubs/invitation.html", {"invitation": found, "club": found.club})
