import json

from tests.support.site import ROOT


def test_every_script_that_is_linted_is_type_checked_too():
    """TypeScript passes over a script that does not ask for it."""
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    exempt = {ROOT / pattern[1:] for pattern in patterns if pattern.startswith("!")}
    scripts = set(ROOT.glob(patterns[0]))
    assert exempt < scripts
    assert [s for s in scripts - exempt if not s.read_text().startswith("// @ts-check\n")] == []
