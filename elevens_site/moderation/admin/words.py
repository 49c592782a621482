from django.contrib import admin

from elevens_site.moderation.models import Word


@admin.register(Word)
class WordAdmin(admin.ModelAdmin[Word]):
    list_display = ["text", "is_allowed"]
    list_filter = ["is_allowed"]
    search_fields = ["text"]
    ordering = ["text"]
