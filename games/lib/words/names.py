"""What holds for any name that players type and others read."""

import unicodedata
from itertools import pairwise

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.module_loading import import_string
from django.utils.translation import gettext

#: Persian and other scripts need it.
NON_JOINER = "\u200c"
# Letters, marks and symbols that draw nothing: fillers, joiners and variation selectors.
_BLANK = {0x34F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0}.union(
    range(0x180B, 0x1810), range(0xFE00, 0xFE10), range(0xE0100, 0xE01F0)
)
_EMOJI_GLUE = "\u200d\ufe0f"


def is_invisible(letter: str) -> bool:
    """Controls count, and so do the marks that turn the direction of the text around them."""
    is_control = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
    return (is_control and letter != NON_JOINER) or ord(letter) in _BLANK


def validate_legible(name: str) -> None:
    """All of it shows, and only it."""
    kinds = "".join(unicodedata.category(letter)[0] for letter in name)
    for before, letter in pairwise(f" {name}"):
        in_emoji = unicodedata.category(before)[0] == "S" or before in _EMOJI_GLUE
        if is_invisible(letter) and not (in_emoji and letter in _EMOJI_GLUE):
            raise ValidationError(gettext("That name has an invisible character in it."))
    if not set(kinds) & set("LN"):
        raise ValidationError(gettext("A name needs a letter or a digit."))
    if "MMMM" in kinds:
        raise ValidationError(gettext("That name has too many accents on one letter."))


def validate_chosen(name: str, player_id: int | None = None) -> None:
    """The site's rules for a name that was just typed. `player_id` is who would be renamed."""
    validate_legible(name)
    for rule in settings.NAME_RULES:
        import_string(rule)(name, player_id)
