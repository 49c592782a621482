"""Compiles the catalogues into the data folder, so that no install needs a step for them."""

import hashlib
import json
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.conf import settings
from django.utils.translation import to_locale
from filelock import FileLock

from elevens_site.languages import catalogues


@cache
def version() -> str:
    sources = [Path(__file__), *sorted(catalogues.FOLDER.glob("*.po"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    digest.update(repr(settings.LANGUAGES).encode())
    return digest.hexdigest()


def compile_if_changed() -> None:
    folder = settings.COMPILED_WORDS
    stamp = folder / "version"
    with FileLock(settings.DATA_DIR / "words.lock"):
        if stamp.exists() and stamp.read_text() == version():
            return
        for language in catalogues.translated_languages():
            compile_into(folder, language, catalogues.read(language))
        stamp.write_text(version())


def compile_into(folder: Path, language: str, catalogue: Catalog) -> None:
    for_python = folder / to_locale(language) / "LC_MESSAGES" / "django.mo"
    for_scripts = folder / "static" / "words" / f"{language}.js"
    for path in (for_python, for_scripts):
        path.parent.mkdir(parents=True, exist_ok=True)
    with for_python.open("wb") as file:
        write_mo(file, catalogue)
    for_scripts.write_text(_script(catalogue), encoding="utf-8")


def _script(catalogue: Catalog) -> str:
    """What `lib/words.js` reads. It has only the messages that scripts use."""
    texts = {}
    for message in catalogue:
        forms = catalogues.forms(message.string)
        is_for_scripts = any(path.endswith(".js") for path, _ in message.locations)
        if is_for_scripts and all(forms) and not message.fuzzy:
            context = f"{message.context}|" if message.context else ""
            texts[context + catalogues.forms(message.id)[0]] = forms
    packed = json.dumps(texts, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.catalogue={{form:n=>Number({catalogue.plural_expr}),texts:{packed}}};\n"
