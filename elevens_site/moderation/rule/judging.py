import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import gettext

from elevens_site.moderation.rule import words
from elevens_site.moderation.rule.reading import joined, key, readings, unstretched

#: An English word this long is in no other by chance.
_UNMISTAKABLE = 8
#: Shorter ones arise by chance across a space, as in "Ana L.".
_SHORTEST_SPLIT = 5


def _any_of(choices: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(choices)))})"


class Rule:
    """`added` and `allowed` are an admin's words."""

    def __init__(self, added: tuple[str, ...] = (), allowed: tuple[str, ...] = ()) -> None:
        self._allowed = set(map(key, allowed))
        passed = {*words.MILD, *words.TWO_FACED, *self._allowed}
        spelt = (word for word in words.listed("english") if re.fullmatch("[a-z -]+", word))
        english = {*map(key, spelt), *map(key, words.WORDS)} - passed
        own = set(map(key, added)) - self._allowed
        roots = set(words.ROOTS) - self._allowed
        self._words = english | own | roots | (set(map(key, words.foreign())) - passed)

        stretched = ("".join(f"{letter}+" for letter in root) for root in sorted(roots - {"kkk"}))
        long = (word for word in english | own if len(word) >= _UNMISTAKABLE)
        self._inside = re.compile("|".join([*stretched, _any_of(long)]))
        self._harmless = re.compile("|".join(words.HARMLESS))
        rude = _any_of(self._words | (set(words.TWO_FACED) - self._allowed))
        # Unbounded, "xx" and "xxx" could share out a row of x's in millions of ways.
        padding = _any_of(words.FILLERS) + "{1,3}"
        self._padded = re.compile(f"{padding}{rude}s?(?:{padding})?|{rude}s?{padding}")
        title = _any_of(set(map(key, words.TITLES)) - self._allowed)
        official = _any_of(words.OFFICIAL)
        self._title = re.compile(
            f"(?:{official}|real|gold|silver|bronze)*{title}{official}*"
            "|elevens(?:team|staff|support|official|mods?)"
        )
        self._official = re.compile(f"{official}+")
        # Words with digits in them cannot be found among a name's letters.
        self._codes = sorted(word for word in own if not word.isalpha() and word.isalnum())
        #: Differs when the words do, whether an admin or an upgrade changed them.
        self.edition = hashlib.sha256(
            repr((sorted(self._words), sorted(self._allowed), self._inside.pattern)).encode()
        ).hexdigest()

    def objection_to(self, name: str) -> str:
        """Why the name is refused, for whoever typed it, or nothing."""
        if key(name) in self._allowed:
            return ""
        name = " ".join(part for part in name.split() if key(part) not in self._allowed)
        text = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
        if re.search(words.ADDRESS, text):
            return gettext("A name cannot be a web address.")
        read = readings(name)
        alone = {form for each in read for word in each for form in unstretched(word)}
        runs = {form for each in read for run in joined(each) for form in unstretched(run)}
        if any(map(self._title.fullmatch, alone | runs)) or any(
            self._official.fullmatch("".join(each)) for each in read if each != ("the",)
        ):
            return gettext("That name could be taken for the site’s own. Choose another.")
        has_code = re.search(words.CODES, text) or any(code in key(name) for code in self._codes)
        if has_code or self._is_abuse(alone, runs):
            return gettext("That name is not allowed here. Choose another.")
        return ""

    def _is_abuse(self, alone: set[str], runs: set[str]) -> bool:
        split = {run for run in runs if len(run) >= _SHORTEST_SPLIT or run in words.ROOTS}
        return (
            not self._words.isdisjoint(alone | split)
            or any(map(self._padded.fullmatch, alone | split))
            or any(self._inside.search(self._harmless.sub(" ", word)) for word in alone)
        )


rule_with = lru_cache(2)(Rule)
