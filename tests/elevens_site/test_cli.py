import os
import re
import subprocess
import sys
import tomllib

from django.core.management import get_commands

from tests.support.site import ROOT


def test_help_the_version_and_a_typo_are_answered_without_a_data_folder(tmp_path):
    def elevens(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "elevens_site", *arguments],
            env=os.environ | {"ELEVENS_DATA_DIR": str(tmp_path / "data")},
            capture_output=True,
            text=True,
        )

    (usage,) = {elevens(*arguments).stdout for arguments in ([], ["help"], ["--help"])}
    ours = {name for name, app in get_commands().items() if not app.startswith("django")}
    assert set(re.findall(r"^  (\w+)  +\w.+$", usage, re.M)) == ours - {"migrate", "runserver"}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert elevens("--version").stdout == f"elevens {project['version']}\n"
    assert "usage: elevens verify" in elevens("help", "verify").stdout
    for typo, hint in ("bakcup", "`elevens backup`?"), ("--port=1", "`elevens --help`"):
        refused = elevens(typo)
        assert (refused.returncode, hint in refused.stderr) == (1, True)
    assert not (tmp_path / "data").exists()
