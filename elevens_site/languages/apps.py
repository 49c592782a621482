from django.apps import AppConfig

from elevens_site.languages import compiling


class LanguagesConfig(AppConfig):
    name = "elevens_site.languages"

    def ready(self) -> None:
        compiling.compile_if_changed()
