"""WebAuthn's two exchanges: what the browser is asked, and whether its answer holds."""

import hashlib
import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager

import webauthn
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext
from webauthn import helpers
from webauthn.helpers import structs
from webauthn.helpers.exceptions import WebAuthnException

from elevens_site.accounts.models import Passkey, Player
from elevens_site.accounts.passkeys import challenges, keyring
from elevens_site.accounts.sessions import cookie_name
from games.lib.refusals import Refusal

# A passkey is the only thing asked for, so the device must check its owner.
_VERIFIED = structs.UserVerificationRequirement.REQUIRED
_LONGEST_ID_BYTES = 1023


def host_of(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def can_have_passkeys(request: HttpRequest) -> bool:
    """Browsers bind a passkey to a name, never to an IP address."""
    try:
        ipaddress.ip_address(host_of(request).strip("[]"))
    except ValueError:
        return True
    return False


def ask_to_create(request: HttpRequest, player: Player) -> str:
    options = webauthn.generate_registration_options(
        rp_id=host_of(request),
        rp_name="Elevens",
        # A device keeps one passkey for each id, and sites on localhost share a name.
        user_id=hashlib.sha256(f"{cookie_name()} {player.pk}".encode()).digest(),
        user_name=player.username,
        challenge=challenges.issue(request, "create"),
        timeout=challenges.LIFE_S * 1000,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED, user_verification=_VERIFIED
        ),
        exclude_credentials=_descriptors(player),
    )
    return webauthn.options_to_json(options)


def ask_to_show(request: HttpRequest, player: Player | None) -> str:
    """With no player, the device offers whichever passkeys it has for this site."""
    options = webauthn.generate_authentication_options(
        rp_id=host_of(request),
        challenge=challenges.issue(request, "show"),
        timeout=challenges.LIFE_S * 1000,
        allow_credentials=_descriptors(player) if player else None,
        user_verification=_VERIFIED,
    )
    return webauthn.options_to_json(options)


def created(request: HttpRequest) -> Passkey:
    """The new passkey in a posted answer, as yet nobody's."""
    with _checking():
        answer = helpers.parse_registration_credential_json(request.POST["credential"])
        verified = webauthn.verify_registration_response(
            credential=answer,
            expected_challenge=_redeemed(request, "create", answer.response.client_data_json),
            expected_rp_id=host_of(request),
            expected_origin=_origin(request),
            require_user_verification=True,
        )
        if len(verified.credential_id) > _LONGEST_ID_BYTES:
            raise ValueError("The id is too long.")
    return Passkey(
        credential_id=helpers.bytes_to_base64url(verified.credential_id),
        public_key=helpers.bytes_to_base64url(verified.credential_public_key),
        sign_count=verified.sign_count,
        host=host_of(request),
    )


def shown(request: HttpRequest) -> Passkey:
    """The passkey that signed a posted answer."""
    with _checking():
        answer = helpers.parse_authentication_credential_json(request.POST["credential"])
        challenge = _redeemed(request, "show", answer.response.client_data_json)
        known = Passkey.objects.select_related("player").filter(player__is_active=True)
        passkey = known.filter(credential_id=helpers.bytes_to_base64url(answer.raw_id)).first()
        if passkey is None:
            raise Refusal(gettext("That passkey belongs to no account on this site."), 403)
        verified = webauthn.verify_authentication_response(
            credential=answer,
            expected_challenge=challenge,
            expected_rp_id=host_of(request),
            expected_origin=_origin(request),
            credential_public_key=helpers.base64url_to_bytes(passkey.public_key),
            credential_current_sign_count=passkey.sign_count,
            require_user_verification=True,
        )
    keyring.note_use(passkey, verified.new_sign_count)
    return passkey


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _descriptors(player: Player) -> list[structs.PublicKeyCredentialDescriptor]:
    return [
        structs.PublicKeyCredentialDescriptor(helpers.base64url_to_bytes(passkey.credential_id))
        for passkey in player.passkeys.all()
    ]


def _redeemed(request: HttpRequest, purpose: str, client_data: bytes) -> bytes:
    challenge = helpers.parse_client_data_json(client_data).challenge
    if not challenges.redeem(request, purpose, challenge):
        raise Refusal(gettext("That took too long. Go back and try again."), 403)
    return challenge


@contextmanager
def _checking() -> Iterator[None]:
    """The library lets Python's own errors through when an answer is malformed."""
    malformed = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
    try:
        yield
    except (WebAuthnException, *malformed) as error:
        reason = gettext("That passkey could not be checked. Go back and try again.")
        raise Refusal(reason, 400) from error
