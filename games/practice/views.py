"""Pages that work offline. They are the same for everybody, so a browser may keep them."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games import engine
from games.engine.cards import DECK
from games.engine.shuffle import LAST_NUMBER
from games.engine.variants import VARIANTS
from games.practice.lessons import lesson
from games.table.reasons import PHRASEBOOK


@cache
def _worker_source() -> str:
    modules: dict[str, list[object]] = {"games": [".py", "", [], 1]}
    folder = Path(engine.__file__).parent
    for path in sorted(folder.rglob("*.py")):
        parts = path.relative_to(folder).with_suffix("").parts
        name = ".".join([engine.__name__, *parts]).removesuffix(".__init__")
        is_package = [1] if path.stem == "__init__" else []
        modules[name] = [".py", path.read_text(encoding="utf-8"), [], *is_package]
    return render_to_string("practice/worker.js", {"modules": json.dumps(modules)})


@cache
def worker_url() -> str:
    version = hashlib.sha256(_worker_source().encode()).hexdigest()[:12]
    return f"{reverse('practice-worker')}?v={version}"


@require_safe
@cache_control(max_age=86400)
def worker(request: HttpRequest) -> HttpResponse:
    # Brython compiles Python to JavaScript and evaluates it. Only this script may.
    policy = {"Content-Security-Policy": "default-src 'none'; script-src 'self' 'unsafe-eval'"}
    return HttpResponse(_worker_source(), content_type="text/javascript", headers=policy)


@require_safe
def practice(request: HttpRequest, game: str) -> HttpResponse:
    context = {
        "variant": VARIANTS[game],
        "worker_url": worker_url(),
        "book": f"practice/winnable/{game}.json",
        "last_number": LAST_NUMBER,
        "phrasebook": PHRASEBOOK,
    }
    return render(request, "practice/practice.html", context)


@require_safe
def learn(request: HttpRequest, game: str) -> HttpResponse:
    context = {"variant": VARIANTS[game], "steps": lesson(game)}
    return render(request, "practice/learn.html", context)


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    variant, steps = VARIANTS[game], lesson(game)
    pairs = {
        tuple(sorted((card[0], partners[0][0]))): (card, partners[0 if variant.same_suit else -1])
        for card in reversed(DECK[26:39])
        if (partners := variant.partners[card])
    }
    context = {
        "variant": variant,
        "table": steps[0]["position"]["table"],
        "piles": sum(variant.rows),
        "pairs": [pair for pair in reversed(pairs.values()) if pair[0][0] not in variant.twins],
        "twins": [pair for pair in reversed(pairs.values()) if pair[0][0] in variant.twins],
        "set": sorted((step["move"] for step in steps if step["kind"] == "park"), key=_by_rank),
        "alone": [rank + "S" for rank in variant.alone],
    }
    return render(request, "practice/rules.html", context)


def _by_rank(card: str) -> int:
    return DECK.index(card) % 13
