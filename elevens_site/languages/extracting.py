"""Finds every message in a checkout's Python, templates and scripts."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]

_FOLDERS = ("templates", "games", "leaderboards", "elevens_site")
_TEMPLATES = (".html", ".txt", ".svg")
_KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name]
    for name in ("gettext", "ngettext", "pgettext", "npgettext")
}
_KEYWORDS["gettext_noop"] = None


def sources() -> Iterator[Path]:
    for folder in _FOLDERS:
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in (".py", ".js", *_TEMPLATES) and "migrations" not in path.parts:
                yield path


def _as_python(template: str) -> str:
    """`templatize` leaves the page's own indents, which Python's tokenizer minds."""
    return "\n".join(line.strip() for line in templatize(template).splitlines())


def messages() -> Catalog:
    found = Catalog()
    for path in sources():
        source = path.read_text(encoding="utf-8")
        if path.suffix in _TEMPLATES:
            source = _as_python(source)
        method = "javascript" if path.suffix == ".js" else "python"
        options = {"jsx": False, "parse_template_string": True}
        for _, text, comments, context in extract(
            method, BytesIO(source.encode()), _KEYWORDS, ["Translators:"], options, True
        ):
            place = (path.relative_to(ROOT).as_posix(), 0)
            found.add(text, locations=[place], auto_comments=comments, context=context)
    return found
