"""The two commands' arguments. The engine checks the values, as it does for the API."""

import argparse
from typing import NoReturn

from engine.hands.rules import RULE_SETS
from engine.squares.scoring import POINT_SYSTEMS

BAD_USAGE = 2
_TIME_LIMIT = 10


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_USAGE, f"{self.prog}: {message} (see --help)\n")


def parse(argv: list[str]) -> argparse.Namespace:
    """The arguments of the command that `argv` starts with."""
    command, *rest = argv
    parser = _solve_parser() if command == "solve" else _compare_parser()
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "--json", action="store_true", help="print one result a line, as the API gives it"
    )
    output.add_argument("--csv", action="store_true", help="print a table of inputs and results")
    arguments = parser.parse_intermixed_args(rest)
    if command == "compare" and (arguments.file is None) != bool(arguments.hands):
        parser.error("give two hands, or --file")
    return arguments


def _solve_parser() -> _Parser:
    parser = _Parser(
        prog="pokersite solve", description="Find the best arrangement of each board in a file."
    )
    parser.set_defaults(kind="boards")
    parser.add_argument(
        "file", metavar="FILE", help="text, CSV, xlsx or JSON; - for standard input"
    )
    parser.add_argument(
        "--remaining", metavar="CARDS", help="the cards to place, for a file of just one grid"
    )
    parser.add_argument(
        "--points",
        help=f"{' or '.join(POINT_SYSTEMS)}, or JSON for all ten categories (default: american)",
    )
    for name, meaning in (
        ("ace_low", "count A-2-3-4-5 as a straight"),
        ("diagonals", "score the two long diagonals too"),
        ("rearrange", "let placed cards move too"),
    ):
        parser.add_argument(*_spellings(name), action="store_true", help=meaning)
    parser.add_argument(
        *_spellings("time_limit"),
        metavar="SECONDS",
        type=lambda text: None if text.lower() == "none" else text,
        default=_TIME_LIMIT,
        help="of search for each board, or none (default: %(default)s)",
    )
    return parser


def _compare_parser() -> _Parser:
    parser = _Parser(
        prog="pokersite compare", description="Say which of two hands wins, or how often each does."
    )
    parser.set_defaults(kind="comparisons")
    parser.add_argument(
        "hands", metavar="HAND", nargs="*", help='up to five cards, such as "AS KH 10D"'
    )
    parser.add_argument(
        "--file", help="pairs of hands as text, CSV, xlsx or JSON; - for standard input"
    )
    parser.add_argument("--rules", help=f"{', '.join(RULE_SETS)} (default: simplified)")
    parser.add_argument("--dead", metavar="CARDS", help="cards that are out of the deck")
    return parser


def _spellings(name: str) -> list[str]:
    """The flag for an option, with a hyphen as usual and with the API's underscore."""
    return list(dict.fromkeys((f"--{name.replace('_', '-')}", f"--{name}")))
