"""The catalogues: one file for each language, which serves Python, templates and scripts."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

FOLDER = Path(__file__).parents[1] / "locale"

_HEADER = """\
# Elevens in {name}. Translated by a language model, and awaiting a native speaker's review.
# `elevens words` keeps the list of messages. See docs/contributing.md.
msgid ""
msgstr ""
"Language: {locale}\\n"
"Plural-Forms: {plural_forms}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""
_PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd]|\{\w*\}")
#: Templates do not escape a translation, and may put it in an attribute.
_MARKUP = re.compile(r"<[^<>]*>|&\w+;|[<>\"]")


def translated_languages() -> list[str]:
    return [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(language: str) -> Path:
    return FOLDER / f"{to_locale(language)}.po"


def read(language: str) -> Catalog:
    path = path_of(language)
    source = path.read_bytes() if path.exists() else b""
    return read_po(BytesIO(source), to_locale(language), abort_invalid=True)


def forms(text: object) -> list[str]:
    """A message's text or its translation, which has several forms if it is a plural."""
    return [*text] if isinstance(text, list | tuple) else [str(text or "")]


def updated(old: Catalog, messages: Catalog) -> Catalog:
    """These messages, with whatever translations `old` has for them."""
    new = Catalog(old.locale)
    for message in filter(lambda each: each.id, messages):
        copy = message.clone()
        known = old.get(message.id, message.context)
        if known and forms(known.id) == forms(message.id):
            copy.string, copy.user_comments = known.string, known.user_comments
            copy.flags |= known.flags & {"fuzzy"}
        new[copy.id] = copy
    return new


def text_of(catalogue: Catalog) -> str:
    """Without dates, line numbers or wrapping, which would fill every diff."""
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, include_lineno=False)
    header = _HEADER.format(
        name=getattr(catalogue.locale, "english_name", ""),
        locale=catalogue.locale_identifier,
        plural_forms=catalogue.plural_forms,
    )
    return header + body.getvalue().decode().rstrip() + "\n"


def faults(message: Message, plurals: int) -> Iterator[str]:
    source, translations = forms(message.id)[-1], forms(message.string)
    if not all(translations) or len(translations) != (plurals if message.pluralizable else 1):
        yield "is missing"
        return
    if message.fuzzy:
        yield "is fuzzy"
    wanted = set(_PLACEHOLDER.findall(source))
    for left, text in zip(reversed(range(len(translations))), translations, strict=True):
        found = set(_PLACEHOLDER.findall(text))
        # A form for one or two of something may say the number in a word.
        if found - wanted or len(wanted - found) > bool(left):
            yield f"must have the placeholders {sorted(wanted)}"
        if (wanted or "%%" in source) and "%" in _PLACEHOLDER.sub("", text.replace("%%", "")):
            yield "must write a percent sign as %%"
        if Counter(_MARKUP.findall(text)) != Counter(_MARKUP.findall(source)):
            yield f"must have the tags and straight quotes {_MARKUP.findall(source)}"
