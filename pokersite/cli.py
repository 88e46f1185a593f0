"""The `pokersite` command."""

import os
import sys

_USAGE = """\
usage: pokersite COMMAND [OPTIONS]

  solve     arrange the boards in a file
  compare   compare two hands, or the pairs of hands in a file
  serve     run the site and its worker
  worker    run a worker alone, for Redis
  prune     delete old results

`pokersite COMMAND --help` gives the options, and `pokersite help` lists Django's own commands."""


def main() -> int:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(_USAGE)
        return 0
    if arguments[0] in ("solve", "compare"):
        # These answer without Django, so they need neither settings nor a data folder.
        from pokersite.terminal import main as answer

        return answer(arguments)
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
