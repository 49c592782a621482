"""Installs and starts the product as the Dockerfile does, plays on it, and checks `deploy/`.

It needs the package index, so CI runs it apart from the suite: python -m tests.wheel
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from tests.support.site import Site
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[1]
DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")


def run(*command, **options):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)


def instruction(name):
    return re.search(rf"^{name} (.+)", DOCKERFILE, re.M)[1]


def check_unit(folder, home):
    unit = folder / "elevens.service"
    unit.write_text((ROOT / "deploy" / unit.name).read_text().replace("/opt/elevens", str(home)))
    # It ends with 0 after a setting that it does not know, so any word about the unit fails.
    said = subprocess.check_output(["systemd-analyze", "verify", unit], stderr=subprocess.STDOUT)
    assert unit.name.encode() not in said, said


def check_compose(folder):
    if not (compose := os.environ.get("COMPOSE", "").split()):
        print("NOT CHECKED: compose.yaml. Set COMPOSE to the command of Compose 2.30 or later.")
        return
    (folder / "elevens.env").write_text("ELEVENS_SECRET_KEY=a$b\n")
    (folder / ".env").write_text("POSTGRES_PASSWORD=secret\n")
    config = subprocess.check_output([*compose, "config", "--format=json"], cwd=folder)
    settings = json.loads(config)["services"]["elevens"]["environment"]
    assert settings["ELEVENS_SECRET_KEY"] == "a$$b"  # It prints a kept $ twice.
    assert ":secret@" in settings["DATABASE_URL"]
    print("Compose accepts compose.yaml.")


with closing(Site()) as site, closing(Visitor(site)) as visitor:
    home, source = site.folder / "venv", site.folder / "src"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules"))
    check_compose(source / "deploy")
    run(sys.executable, "-m", "venv", home)
    path = {"PATH": f"{home / 'bin'}:{os.environ['PATH']}"}
    install = instruction("RUN").partition("&&")[0].replace("/src", str(source))
    run(*shlex.split(install), env=os.environ | path)
    shutil.rmtree(source)
    check_unit(site.folder, home)

    start = json.loads(instruction("ENTRYPOINT")) + json.loads(instruction("CMD"))
    site.command = [*start, "--host", "127.0.0.1", "--port", site.port]
    site.options = {"env": path | {"ELEVENS_DATA_DIR": str(site.data)}}
    began = time.monotonic()
    site.start()
    took = time.monotonic() - began

    probe = instruction("HEALTHCHECK").partition("CMD")[2].replace("8000", str(site.port))
    run(*json.loads(probe), env=path)
    assert visitor.sit().play_on()["status"] == "won"
    for page in ("/daily/elevens/", "/practice/tens/", "/service-worker.js", "/admin/login/"):
        assets = re.findall(r'"(/static/[^"]+)"', visitor.get(page).text)
        assert {visitor.get(asset).status_code for asset in assets} == {200}, page
    print(f"The wheel was serving {took:.1f} s after its first start, and a race on it was won.")
