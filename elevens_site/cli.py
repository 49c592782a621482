"""The `elevens` command, which is `manage.py` installed."""

import os
import sys

from django.core.management import execute_from_command_line, load_command_class

# These read a file and nothing else, so they skip the settings and leave no data folder behind.
STANDALONE = ("verify", "solve")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "elevens_site.settings"
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE:
        from django.conf import settings

        settings.configure(USE_I18N=False)
        load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
    else:
        execute_from_command_line()
