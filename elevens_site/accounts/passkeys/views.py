from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from elevens_site.accounts.access import proof
from elevens_site.accounts.pages import signing_in
from elevens_site.accounts.passkeys import ceremonies, keyring
from games.lib import limits
from games.lib.refusals import Refusal
from games.races.players import address_of, signed_in

#: Names for the list of passkeys, by a word of the User-Agent. The first match counts.
_DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}


@require_safe
@never_cache
@login_required
def passkeys(request: HttpRequest) -> HttpResponse:
    context = {
        "passkeys": proof.own_player(request).passkeys.order_by("pk"),
        "is_fresh": proof.is_fresh(request),
        "host": ceremonies.host_of(request),
        "can_have_passkeys": ceremonies.can_have_passkeys(request),
    }
    return render(request, "accounts/passkeys.html", context)


@require_POST
def options(request: HttpRequest) -> HttpResponse:
    """What a script hands to the browser, before it posts the answer to one of the views below."""
    if not ceremonies.can_have_passkeys(request):
        raise Refusal(gettext("Passkeys need the site’s name, not its IP address."), 400)
    player = request.user if request.user.is_authenticated else None
    purpose = request.POST.get("purpose")
    if purpose == "add" and player:
        asked = ceremonies.ask_to_create(request, player)
    elif purpose == "confirm" and player:
        asked = ceremonies.ask_to_show(request, player)
    elif purpose == "sign-in":
        asked = ceremonies.ask_to_show(request, None)
    else:
        raise Refusal(gettext("You are not signed in on this browser."), 403)
    if purpose == "add" and not proof.is_fresh(request):
        # Now, before the device makes a passkey that would then be refused.
        raise Refusal(gettext("Reload this page, and confirm that it is you."), 403)
    return HttpResponse(asked, content_type="application/json")


@require_POST
@login_required
def add(request: HttpRequest) -> HttpResponse:
    player = proof.own_player(request)
    if not proof.is_fresh(request):
        return proof.ask_for_proof(reverse("passkeys"))
    if player.is_guest:
        player = signed_in(request)
        limits.SIGN_UPS.spend(address_of(request))
    passkey = ceremonies.created(request)
    agent = request.headers.get("User-Agent", "")
    passkey.device = next((name for word, name in _DEVICES.items() if word in agent), "")
    keyring.add_passkey(player, passkey)
    proof.note_passkey(request, passkey)
    if player.is_guest:
        welcome = gettext("Your results are safe. On another device, sign in with your passkey.")
        messages.success(request, welcome)
        return redirect("account")
    messages.success(request, gettext("Your passkey is added."))
    return redirect("passkeys")


@require_POST
@login_required
def remove(request: HttpRequest, passkey_id: int) -> HttpResponse:
    if not proof.is_fresh(request):
        return proof.ask_for_proof(reverse("passkeys"))
    player, host = proof.own_player(request), ceremonies.host_of(request)
    keyring.remove_passkey(player, passkey_id, host, request.session.session_key)
    messages.success(request, gettext("That passkey is removed."))
    return redirect("passkeys")


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    passkey = ceremonies.shown(request)
    response = signing_in.enter(request, passkey.player, signing_in.destination(request))
    proof.note_passkey(request, passkey)
    return response


@require_POST
@login_required
def confirm(request: HttpRequest) -> HttpResponse:
    passkey = ceremonies.shown(request)
    if passkey.player_id != request.user.pk:
        raise Refusal(gettext("That passkey belongs to another account."), 403)
    proof.note_passkey(request, passkey)
    return redirect(signing_in.destination(request))
