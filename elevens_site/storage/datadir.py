"""The private folder that holds the embedded database, the secret key and the static files."""

import secrets
from pathlib import Path

from filelock import FileLock


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Made before anything is written to it, for a folder that others can already read."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    with FileLock(folder / "secret-key.lock"):
        path = private_file(folder / "secret-key")
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
