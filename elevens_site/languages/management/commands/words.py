from typing import Any

from django.core.management.base import BaseCommand

from elevens_site.languages import catalogues, extracting


class Command(BaseCommand):
    help = "Brings each language's catalogue up to date with the source, and says what it lacks."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        messages = extracting.messages()
        for language in catalogues.translated_languages():
            catalogue = catalogues.updated(catalogues.read(language), messages)
            path = catalogues.path_of(language)
            path.write_text(catalogues.text_of(catalogue), encoding="utf-8")
            plurals = catalogue.num_plurals
            left = sum(any(catalogues.faults(each, plurals)) for each in catalogue if each.id)
            self.stdout.write(f"{path.name}: {len(catalogue)} messages, {left} to write or mend")
