"""The `pokersite` command."""

import os
import sys

from pokersite import terminal

_SITE_COMMANDS = {
    "serve": "Run the site and its worker.",
    "worker": "Run a worker alone, for Redis.",
    "prune": "Delete old results.",
}
_USAGE = """\
usage: pokersite COMMAND [OPTIONS]

{}
`pokersite COMMAND --help` gives the options, and `pokersite help` lists Django's own commands."""


def main() -> int:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        answers = {name: kind.description for name, kind in terminal.commands().items()}
        lines = (f"  {name:<9} {text}\n" for name, text in (answers | _SITE_COMMANDS).items())
        print(_USAGE.format("".join(lines)))
        return 0
    if arguments[0] in terminal.commands():
        # These answer without Django, so they need neither settings nor a data folder.
        return terminal.main(arguments)
    try:
        return _manage(arguments)
    except KeyboardInterrupt:
        return 130


def _manage(arguments: list[str]) -> int:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "pokersite.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django would report a bad setting late, in a traceback
    except ImproperlyConfigured as error:
        print(f"pokersite: {error}", file=sys.stderr)
        return 2
    execute_from_command_line(["pokersite", *arguments])
    return 0
