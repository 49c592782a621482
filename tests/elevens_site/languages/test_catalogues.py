import re
from html import unescape

import pytest
from babel.messages import Message
from django.template.base import Lexer, TokenType

from elevens_site.languages import catalogues, extracting

#: Names, and what is typed or written the same in every language.
UNIVERSAL = {"Elevens", "UTC", "CSV", "JSON", "SHA"}
SPOKEN = re.compile(r'\s(?:aria-label|title|alt|placeholder|hx-confirm)="([^"]*)"')
#: Blocks that their parent template puts inside a tag.
IN_A_TAG = re.compile(r"{% block (\w*class|tone|target) %}.*?{% endblock %}")
UNREAD = re.compile(r"<(script|style|code|pre|kbd)\b.*?</\1>|<[^>]*>", re.DOTALL)


@pytest.fixture(scope="module")
def messages():
    return extracting.messages()


@pytest.mark.parametrize("language", catalogues.translated_languages())
def test_a_catalogue_is_up_to_date_whole_and_sound(language, messages):
    catalogue = catalogues.updated(catalogues.read(language), messages)
    is_fresh = catalogues.text_of(catalogue) == catalogues.path_of(language).read_text()
    assert is_fresh, "Run `elevens words`."
    faults = [
        f"{message.id!r} {fault}"
        for message in catalogue
        if message.id
        for fault in catalogues.faults(message, catalogue.num_plurals)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("<b>%(name)s</b> won", "Sieg: <b>%(name)s</b>", ""),
        ("Won", "", "missing"),
        ("%(name)s won", "%(nome)s venceu", "placeholders"),
        ("%(name)s won", "Sieg", "placeholders"),
        ("%(share)s%%", "%(share)s %", "percent"),
        ("<b>Won</b>", "<b>Sieg", "tags"),
        ("Won", '"Sieg"', "quotes"),
        (("%(n)s card", "%(n)s cards"), ("eine Karte", "%(n)s Karten"), ""),
        (("%(n)s card", "%(n)s cards"), ("eine Karte", "Karten"), "placeholders"),
        (("%(n)s card", "%(n)s cards"), ("%(n)s Karten",), "missing"),
    ],
)
def test_a_broken_translation_is_noticed(source, translation, fault):
    found = " ".join(catalogues.faults(Message(source, translation), 2))
    assert fault in found if fault else not found


def bare_words(template):
    text, is_skipping = "", False
    for token in Lexer(template).tokenize():
        if token.token_type == TokenType.BLOCK:
            tag = token.contents.split()[0]
            if tag.removeprefix("end") in ("blocktranslate", "comment"):
                is_skipping = not tag.startswith("end")
        text += token.contents if token.token_type == TokenType.TEXT and not is_skipping else " "
    read = unescape(" ".join([UNREAD.sub(" ", text), *SPOKEN.findall(text)]))
    return [word for word in re.findall("[A-Za-z]{2,}", read) if word not in UNIVERSAL]


def test_no_branch_of_a_template_bypasses_translation():
    found = []
    for path in extracting.sources():
        is_for_staff = path.parent.name in ("admin", "moderation")
        if path.suffix in (".html", ".txt", ".svg") and not is_for_staff:
            source = IN_A_TAG.sub("", path.read_text())
            if words := bare_words(source):
                found.append(f"{path.relative_to(extracting.ROOT)}: {' '.join(words)[:150]}")
    assert not found, "\n".join(found)
