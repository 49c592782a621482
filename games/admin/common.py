from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from games.lib.refusals import Refusal
from games.races.ledger import changing

M = TypeVar("M", bound=Model)

MOST_LISTED = 2_000
MOST_SELECTED = 500


class CappedPaginator(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        """Counting a million rows is the slowest part of a list. A filter finds the older ones."""
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MOST_LISTED].count())


class QuickLists(admin.ModelAdmin[Any]):
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    sortable_by = ()
    #: Filters that links may use, beside those in `list_filter`.
    linked_filters: list[str] = []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so spell out a deck a card at a time."""
        return lookup.removesuffix("__exact") in (*self.list_filter, *self.linked_filters)


class ReadOnly(admin.ModelAdmin[Any]):
    """Rows change only through named actions."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def act_on_each(
    model_admin: admin.ModelAdmin[Any],
    request: HttpRequest,
    rows: QuerySet[M],
    action: Callable[[M], bool],
    message: str,
) -> None:
    """`action` says whether it changed its row, which it does in one transaction with the log."""
    selected = list(rows[: MOST_SELECTED + 1])
    if len(selected) > MOST_SELECTED:
        raise Refusal(f"Select at most {MOST_SELECTED} rows at a time.", 400)
    changed = 0
    for row in selected:
        with changing():
            if action(row):
                changed += 1
                model_admin.log_change(request, row, message)
    if changed:
        model_admin.message_user(request, f"{message} ({changed})")
    if unchanged := len(selected) - changed:
        report = f"Left unchanged, as the action does not apply: {unchanged}."
        model_admin.message_user(request, report, "warning")
