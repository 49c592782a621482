"""A pseudo-locale: English with no ASCII letter left, so that any which shows was not translated.

It stands in for Japanese, whose dates and whose messages from Django have none either.
"""

import re

from django.conf import settings

from elevens_site.languages import catalogues, compiling, extracting
from elevens_site.operations import startup

LANGUAGE = "ja"
_KEPT_OR_LETTER = re.compile(r"(<[^>]*>|&\w+;|%\(\w+\)[sd]|%[sd]|\{\w*\})|[A-Za-z]")


def disguised(text):
    """In full-width letters."""
    return _KEPT_OR_LETTER.sub(lambda found: found[1] or chr(ord(found[0]) + 0xFEE0), text)


def install():
    catalogue = catalogues.updated(catalogues.read(LANGUAGE), extracting.messages())
    for message in catalogue:
        if message.id:
            text = disguised(catalogues.forms(message.id)[-1])
            message.string = (text,) if message.pluralizable else text
    compiling.compile_into(settings.COMPILED_WORDS, LANGUAGE, catalogue)
    startup.collect_static()
