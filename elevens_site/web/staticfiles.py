from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, InMemoryStorage
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog
from servestatic.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's option to rewrite imports would also rewrite the Python inside brython.js.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*/*.js", [(r'(?P<matched>from "(?P<url>\.\.?/[^"]+)")', 'from "%(url)s"')]),
    )


class BrythonFinder(BaseFinder):
    """Finds Brython's runtime in its package, and leaves the 7 MB beside it."""

    name = "brython.js"
    storage = FileSystemStorage(str(files("brython") / "data"))

    def check(self, **kwargs: Any) -> list[Any]:
        return []

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if path != self.name:
            return []
        return [self.storage.path(path)] if find_all else self.storage.path(path)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        yield self.name, self.storage


class CatalogueFinder(BaseFinder):
    """Django's catalogue for scripts, as a static file for each language, so it works offline."""

    def check(self, **kwargs: Any) -> list[Any]:
        return []

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        return []

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, InMemoryStorage]]:
        storage = InMemoryStorage()
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                script = JavaScriptCatalog().get(HttpRequest(), packages="elevens_site").content
            yield storage.save(f"site/words.{language}.js", ContentFile(script)), storage
