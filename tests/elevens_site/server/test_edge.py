from ipaddress import ip_network

import pytest

from elevens_site.server.edge import resolve_client
from games.lib import limits
from games.lib.refusals import Refusal


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("192.0.2.9", "198.51.100.1", "192.0.2.9", "http"),
        ("127.0.0.1", "198.51.100.1", "198.51.100.1", "https"),
        ("127.0.0.1", "203.0.113.6, 198.51.100.1", "198.51.100.1", "https"),
        ("::ffff:127.0.0.1", "198.51.100.1, 127.0.0.2", "198.51.100.1", "https"),
        ("127.0.0.1", "nonsense", "127.0.0.1", "https"),
    ],
)
def test_forwarded_headers_count_only_from_a_named_proxy(settings, peer, forwarded, client, scheme):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/30")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = resolve_client({"client": (peer, 1), "headers": headers})
    assert (scope["client"][0], scope["scheme"]) == (client, scheme)


@pytest.mark.usefixtures("clock")
def test_guests_are_limited_for_each_network(client):
    for _ in range(limits.GUESTS.most):
        limits.GUESTS.spend(limits.network_of("2001:db8::1"))
    refused = client.post("/daily/elevens/start/", REMOTE_ADDR="2001:db8::2")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    assert "Too many people on your network" in refused.text
    assert client.post("/daily/elevens/start/", REMOTE_ADDR="2001:db8:1::1").status_code == 302
    with pytest.raises(Refusal):
        limits.GUESTS.spend("2001:db8::/64")
