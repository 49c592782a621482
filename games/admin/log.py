from django.contrib import admin
from django.contrib.admin.models import LogEntry

from games.admin.common import QuickLists, ReadOnly


@admin.register(LogEntry)
class LogAdmin(ReadOnly, QuickLists):
    list_display = ["action_time", "user", "content_type", "object_repr", "get_change_message"]
    list_select_related = ["user", "content_type"]
    ordering = ["-pk"]
