"""Builds the wheel, installs it in a clean environment elsewhere, and plays a race on it.

It needs the package index, so CI runs it apart from the suite: python -m tests.wheel
"""

import os
import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from tests.support.site import Site
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[1]


def run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


with closing(Site()) as site, closing(Visitor(site)) as visitor:
    home = site.folder / "venv"
    run(sys.executable, "-m", "build", "--outdir", site.folder, ROOT)
    run(sys.executable, "-m", "venv", home)
    run(home / "bin/pip", "install", "-c", ROOT / "constraints.txt", *site.folder.glob("*.whl"))

    site.command = [home / "bin/elevens", "serve", "--port", site.port]
    site.options = {"env": {"PATH": os.environ["PATH"], "ELEVENS_DATA_DIR": str(site.data)}}
    began = time.monotonic()
    site.start()
    took = time.monotonic() - began

    assert visitor.sit().play_on()["status"] == "won"
    for page in ("/daily/elevens/", "/practice/tens/", "/service-worker.js", "/admin/login/"):
        assets = re.findall(r'"(/static/[^"]+)"', visitor.get(page).text)
        assert {visitor.get(asset).status_code for asset in assets} == {200}, page
    print(f"The wheel was serving {took:.1f} s after its first start, and a race on it was won.")
