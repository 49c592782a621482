"""deploy/nginx.conf, as the whole of nginx's configuration."""

import re
import resource
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.support.services import Service, eventually, free_port, program
from tests.support.site import ROOT
from tests.support.visitor import Table

SECRETS = ("/accounts/reset/MQ/secret/", "/races/?code=secret", "/accounts/login/?next=/secret/")


class Nginx(Service):
    """Only ports and paths change. One worker takes it all, with the 1,024 files systemd gives."""

    def __init__(self):
        nginx = program("nginx", "nginx-light", "/usr/sbin")
        super().__init__()
        self.url = f"https://localhost:{self.port}"
        self.command = [program("prlimit", "util-linux"), "--nofile=1024:", nginx]
        self.command += ["-p", self.folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
        certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        certify += " -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
        openssl = program("openssl", "openssl")
        subprocess.run(
            [openssl, *certify.split()], cwd=self.folder, check=True, capture_output=True
        )
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def start_before(self, port, changes=()):
        text = (ROOT / "deploy/nginx.conf").read_text()
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        for old, new in {
            "127.0.0.1:8000": f"127.0.0.1:{port}",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/elevens.example": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "/run": str(self.folder),
            "user www-data;": "",
            "worker_processes auto": "worker_processes 1",
            "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
            **dict(changes),
        }.items():
            assert old in text
            text = text.replace(old, new)
        (self.folder / "nginx.conf").write_text(re.sub(r"include /etc/nginx/.*", "", text))
        return self.start()

    def client(self):
        headers = {"Origin": self.url, "Referer": f"{self.url}/races/secret/"}
        return httpx.Client(base_url=self.url, verify=self.trust, headers=headers, trust_env=False)

    def open_socket(self, source="127.0.0.1"):
        plain = socket.create_connection(("127.0.0.1", self.port), 20, (source, 0))
        connection = self.trust.wrap_socket(plain, server_hostname="localhost")
        connection.sendall(
            b"GET /ws/daily/tens/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        return connection

    def logs(self):
        """Of a stopped nginx, which has written everything."""
        self.stop()
        return self.log + "".join(path.read_text() for path in self.folder.glob("*.log"))


@pytest.fixture
def proxy(cleanup):
    nginx = Nginx()
    cleanup.callback(nginx.close)
    return nginx


def test_a_race_is_won_through_tls_beside_2500_open_sockets(proxy, new_site, visit, cleanup):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    site = new_site(
        ELEVENS_URL=proxy.url, ELEVENS_PROXIES="127.0.0.1", ELEVENS_METRICS_TOKEN="scraper"
    )
    visitor = visit(proxy.start_before(site.port))
    for network in range(25):
        crowd = [proxy.open_socket(f"127.0.0.{2 + network}") for _ in range(100)]
        assert {cleanup.enter_context(each).recv(12) for each in crowd} == {b"HTTP/1.1 101"}
    scraper = visit(site, Authorization="Bearer scraper")
    eventually(lambda: re.search(r"elevens_sockets\S* 2500\.0", scraper.get("/metrics").text))

    visitor.http = cleanup.enter_context(proxy.client())
    assert visitor.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"
    table = Table(visitor.socket(visitor.start()["socket"], ssl=proxy.trust))
    assert table.play_on()["status"] == "won"
    assert {cookie.secure for cookie in visitor.http.cookies.jar} == {True}
    assert visit(site).get("/").headers["Location"] == proxy.url + "/"


def test_no_secret_is_logged_when_the_site_is_down_or_connections_run_out(proxy, cleanup):
    down = cleanup.enter_context(socket.socket())
    down.bind(("127.0.0.1", 0))
    proxy.start_before(down.getsockname()[1], {"connections 16384": "connections 12"})
    client = cleanup.enter_context(proxy.client())
    assert {client.get(path).status_code for path in SECRETS} == {502}

    down.listen()  # And never answers, so each request keeps its connections.
    statuses = set()
    for _ in range(12):
        with suppress(OSError):
            cleanup.enter_context(proxy.open_socket())
        with suppress(httpx.TransportError):
            statuses.add(client.get(SECRETS[0], timeout=0.1).status_code)
    assert 500 in statuses
    logs = proxy.logs()
    assert '"GET /accounts/reset/..." 500' in logs
    assert "secret" not in logs
