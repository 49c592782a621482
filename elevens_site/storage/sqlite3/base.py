"""Django's SQLite backend, without the search of each query that costs a fifth of running it."""

from typing import Any

from django.db.backends.sqlite3 import base

_Cursor: Any = base.SQLiteCursorWrapper


class Cursor(_Cursor):  # type: ignore[misc]
    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> Any:
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
