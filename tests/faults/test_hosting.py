import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.support.services import Service, free_port, program
from tests.support.site import PASSWORD, Site
from tests.support.visitor import Table

DEPLOY = Path(__file__).parents[2] / "deploy"
HTTPS = {"ELEVENS_URL": "https://elevens.example", "ELEVENS_PROXIES": "127.0.0.1"}


class Nginx(Service):
    """deploy/nginx.conf, with only its ports and paths changed."""

    def __init__(self):
        nginx = program("nginx", "nginx-light", "/usr/sbin")
        super().__init__()
        self.url = f"https://localhost:{self.port}"
        self.command = [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem"
        certify += " -addext subjectAltName=DNS:localhost -out fullchain.pem"
        openssl = program("openssl", "openssl")
        subprocess.run(
            [openssl, *certify.split()], cwd=self.folder, check=True, capture_output=True
        )
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def start_before(self, site):
        text = (DEPLOY / "nginx.conf").read_text()
        for old, new in {
            ":8000": f":{site.port}",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/elevens.example": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            text = text.replace(old, new)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        whole = f"daemon off; pid pid; events {{}} http {{ access_log off; {temporary} {text} }}"
        (self.folder / "nginx.conf").write_text(whole)
        return self.start()


def test_a_race_through_nginx_with_tls(new_site, visit, cleanup):
    proxy = Nginx()
    cleanup.callback(proxy.close)
    site = new_site(ELEVENS_URL=proxy.url, ELEVENS_PROXIES="127.0.0.1")
    visitor = visit(proxy.start_before(site))
    visitor.http = cleanup.enter_context(
        httpx.Client(
            base_url=proxy.url, verify=proxy.trust, headers={"Origin": proxy.url}, trust_env=False
        )
    )
    assert "max-age=31536000" in visitor.get("/").headers["Strict-Transport-Security"]
    table = Table(visitor.socket(visitor.start()["socket"], ssl=proxy.trust))
    assert table.play_on()["status"] == "won"
    assert [cookie.secure for cookie in visitor.http.cookies.jar] == [True, True]
    visitor.get("/accounts/reset/MQ/secret-token/")
    assert "secret-token" not in (proxy.folder / "elevens.log").read_text()
    assert visit(site).get("/").headers["Location"] == proxy.url + "/"


def test_the_deploy_check_is_clean_on_https(prepared):
    assert "no issues (0 silenced)" in prepared.manage("check", "--deploy", **HTTPS).stdout


@pytest.mark.parametrize(
    ("arguments", "settings", "hint"),
    [
        (["--workers=2"], {}, "Set REDIS_URL"),
        ([], HTTPS | {"ELEVENS_PROXIES": ""}, "Set ELEVENS_PROXIES"),
        ([], {"ELEVENS_URL": "elevens.example"}, "Write it as https://"),
        ([], {"EMAIL_URL": "consolemail://"}, "reset links"),
        (["--port=99999"], {}, "Cannot listen"),
    ],
)
def test_a_setup_that_would_be_wrong_is_refused_with_a_hint(prepared, arguments, settings, hint):
    refused = prepared.manage("serve", *arguments, check=False, **settings)
    assert refused.returncode == 1
    assert hint in refused.stderr
    assert "Traceback" not in refused.stderr


@pytest.mark.parametrize("to_postgres", [False, True])
def test_a_backup_of_a_live_site_restores_whole(new_site, hosted, visit, cleanup, to_postgres):
    old = new_site(DATABASE_URL="")
    old.manage("demo", "--players=5", "--days=3", "--game=elevens")
    old.make_admin()
    visitor = visit(old)
    visitor.sit().play_on(7)
    backup = old.folder / "elevens.jsonl.gz"
    old.manage("backup", backup)
    assert "in use" in old.manage("restore", backup, check=False).stderr

    new = Site(**(hosted if to_postgres else {"DATABASE_URL": ""}))
    cleanup.callback(new.close)
    damaged = old.folder / "damaged.gz"
    damaged.write_bytes(backup.read_bytes()[:-20])
    assert "not a whole backup" in new.manage("restore", damaged, check=False).stderr
    new.manage("restore", backup)
    new.start()
    for board in ("/api/daily/elevens/", "/api/seasons/elevens/all/"):
        assert visit(new).get(board).json() == visit(old).get(board).json()
    assert Table(visitor.socket(visitor.attempt["socket"], new)).play()["n"] == 8
    assert visit(new).sit().play()["n"] == 1
    assert visit(new).post("/admin/login/", username="Boss", password=PASSWORD).status_code == 302
    new.manage("audit")
    new.manage("backup", new.folder / "again.gz")
