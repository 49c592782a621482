"""A passkey device in software, for tests in this process. Its signatures are real."""

import hashlib
import json
import secrets

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client
from webauthn.helpers import bytes_to_base64url as text

PRESENT, VERIFIED, NEW = 1, 4, 64


def browser(player=None):
    client = Client(headers={"Host": "localhost"})
    if player:
        client.force_login(player)
    return client


class Device:
    def __init__(self):
        self.key, self.id = Ed25519PrivateKey.generate(), secrets.token_bytes(16)

    def use(self, client, purpose, **fields):
        return send(client, purpose, self.answer(client, purpose), **fields)

    def answer(self, client, purpose, origin="http://localhost", flags=PRESENT | VERIFIED):
        options = client.post("/accounts/passkeys/options/", {"purpose": purpose}).json()
        kind = "webauthn.create" if purpose == "add" else "webauthn.get"
        said = {"type": kind, "challenge": options["challenge"], "origin": origin}
        parts = {"clientDataJSON": json.dumps(said).encode()}
        site = hashlib.sha256(b"localhost").digest()
        if purpose == "add":
            key = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
            data = site + bytes([flags | NEW]) + bytes(21) + bytes([len(self.id)]) + self.id + key
            made = {"fmt": "none", "attStmt": {}, "authData": data}
            parts["attestationObject"] = cbor2.dumps(made)
        else:
            data = parts["authenticatorData"] = site + bytes([flags]) + bytes(4)
            signed = data + hashlib.sha256(parts["clientDataJSON"]).digest()
            parts["signature"] = self.key.sign(signed)
        response = {name: text(part) for name, part in parts.items()}
        ids = {"id": text(self.id), "rawId": text(self.id)}
        return json.dumps(ids | {"type": "public-key", "response": response})


def send(client, purpose, credential, **fields):
    return client.post(f"/accounts/passkeys/{purpose}/?ask", {"credential": credential, **fields})
