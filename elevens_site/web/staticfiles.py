from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import brotli
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from servestatic.compress import Compressor
from servestatic.storage import CompressedManifestStaticFilesStorage

#: Brotli's best takes seconds over a larger file, and the first start waits for it.
_SMALL_BYTES = 60_000


class QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        return bytes(brotli.compress(data, quality=11 if len(data) < _SMALL_BYTES else 9))


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's option to rewrite imports would also rewrite the Python inside brython.js.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*/*.js", [(r'(?P<matched>from "(?P<url>\.\.?/[^"]+)")', 'from "%(url)s"')]),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._urls: dict[str, str] = {}

    def url(self, name: str, force: bool = False) -> str:
        """A page asks for twenty of these, and each costs as much as a small template."""
        if name not in self._urls:
            self._urls[name] = super().url(name, force)
        return self._urls[name]

    def save_manifest(self) -> None:
        super().save_manifest()
        self._urls.clear()

    def create_compressor(self, **kwargs: Any) -> Compressor:
        return QuickCompressor(**kwargs)

    def compress_files(self, paths: set[str]) -> Any:
        """Pages ask only for hashed names, and the admin's few readers can do without."""
        hashed = paths - set(self.hashed_files)
        return super().compress_files({path for path in hashed if not path.startswith("admin/")})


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
