"""The `elevens` command, which is `manage.py` installed.

Loading the settings makes the data folder, so help, the version and a typo are answered without.
"""

import ast
import os
import sys
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

PACKAGES = ("elevens_site", "games", "leaderboards")
# These read a file and nothing else, so they too skip the settings.
STANDALONE = ("verify", "solve")

USAGE = """\
usage: elevens COMMAND [OPTIONS]

{commands}

`elevens COMMAND --help` says more, and `elevens --version` gives the version.
Django's own commands, such as `check` and `shell`, work too."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "elevens_site.settings"
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(_usage())
        case ["version" | "--version", *_] | [_, "--version"]:
            print(f"elevens {version('elevens')}")
        case ["help" | "--help" | "-h", name, *_]:
            _run(name, ["--help"])
        case [name, *arguments]:
            _run(name, arguments)


def _run(name: str, arguments: list[str]) -> None:
    argv = ["elevens", name, *arguments]
    if name in STANDALONE:
        settings.configure(USE_I18N=False)
        load_command_class("games", name).run_from_argv(argv)
    elif name in _own_commands() or name in _commands_in(Path(django.__file__).parent):
        execute_from_command_line(argv)
    else:
        guesses = get_close_matches(name, [*_own_commands(), "check", "help", "--version"], n=1)
        hint = f"Did you mean `elevens {guesses[0]}`?" if guesses else "Try `elevens --help`."
        sys.exit(f"There is no command “{name}”. {hint}")


def _usage() -> str:
    lines = {name: line for name, path in _own_commands().items() if (line := _help_in(path))}
    width = max(map(len, lines))
    return USAGE.format(commands="\n".join(f"  {n:{width}}  {lines[n]}" for n in sorted(lines)))


def _own_commands() -> dict[str, Path]:
    return _commands_in(*(Path(__file__).parents[1] / package for package in PACKAGES))


def _commands_in(*packages: Path) -> dict[str, Path]:
    return {
        path.stem: path
        for package in packages
        for app in ("", "*/", "contrib/*/")
        for path in package.glob(f"{app}management/commands/[!_]*.py")
    }


def _help_in(path: Path) -> str | None:
    """Read from the source, as importing a command takes the settings."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Assign(targets=[ast.Name(id="help")], value=ast.Constant(value=str(line))):
                return line
    return None
