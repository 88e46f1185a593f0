"""Reading the input, answering each item and printing as it goes."""

import io
import json
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TextIO

from tqdm import tqdm

from engine.errors import InputError
from engine.showdown.analysis import analyse
from engine.showdown.problem import ComparisonProblem
from engine.showdown.result import ComparisonResult
from engine.squares.problem import BoardProblem, BoardResult
from engine.squares.solver import kernels_cached, solve, warm_up
from pokersite.files.decoding import decode
from pokersite.files.entries import Entry, check_defaults, read_entry
from pokersite.files.exports import csv_lines
from pokersite.files.items import RawItem
from pokersite.files.limits import MAX_BYTES
from pokersite.files.one_liners import read_one_liner
from pokersite.files.reading import read_file
from pokersite.terminal import display
from pokersite.terminal.arguments import parse

BAD_INPUT = 1
INTERRUPTED = 130
BROKEN_PIPE = 141

_SECONDS_BEFORE_BAR = 1.0


class _Work(NamedTuple):
    entries: Iterable[Entry]
    total: int
    extra_columns: tuple[str, ...] = ()


class _Answer(NamedTuple):
    entry: Entry
    result: BoardResult | ComparisonResult | None


def main(argv: list[str]) -> int:
    """Run the command that `argv` starts with, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = parse(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        return _Run(arguments, _read(arguments)).print_all()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python would complain when it flushes standard output on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename!r}: {error.strerror}" if error.filename else str(error)
    print(f"pokersite {argv[0]}: {cause}", file=sys.stderr)
    return BAD_INPUT


def _read(arguments: Namespace) -> _Work:
    options = vars(arguments)
    if arguments.file is None:
        return _single(_hands(arguments.hands), arguments)
    if options.get("remaining") is not None:
        fields = {"board": decode(_bytes(arguments.file)), "remaining": arguments.remaining}
        return _single(RawItem(1, dict(fields)), arguments)
    # A mistake in a flag is told once, and not for every item.
    check_defaults(arguments.kind, options)
    name = "" if arguments.file == "-" else Path(arguments.file).name
    file = read_file(_bytes(arguments.file), name=name, kind=arguments.kind, defaults=options)
    return _Work(file, file.total, file.extra_columns)


def _hands(words: list[str]) -> RawItem:
    if len(words) == 2:
        return RawItem(1, {"user1": words[0], "user2": words[1]})
    return read_one_liner(1, " ".join(words), "comparisons")


def _single(item: RawItem, arguments: Namespace) -> _Work:
    entry = read_entry(item, arguments.kind, vars(arguments))
    if entry.mistakes:
        raise InputError(entry.mistakes)
    return _Work([entry], 1)


def _bytes(path: str) -> bytes:
    """The file's content, or just enough of it to show that it is too large."""
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


class _Run:
    """One pass over the items, with what the summary and the exit status need."""

    def __init__(self, arguments: Namespace, work: _Work) -> None:
        self._arguments = arguments
        self._work = work
        self._scores: Counter[int] = Counter()
        self._verdicts: Counter[str] = Counter()
        self._proven = self._bad = 0
        self._is_warm = False
        self._bar: tqdm[NoReturn] = tqdm(
            total=work.total,
            unit=" items",
            leave=False,
            delay=_SECONDS_BEFORE_BAR,
            disable=work.total == 1 or not sys.stderr.isatty(),
        )

    def print_all(self) -> int:
        with self._bar:
            for text in self._output():
                self._write(text, sys.stdout)
        return BAD_INPUT if self._bad else 0

    def _output(self) -> Iterator[str]:
        answers = map(self._answer, self._work.entries)
        if self._arguments.csv:
            _write_line_ends_as_given()
            items = map(_as_item, answers)
            return csv_lines(self._arguments.kind, self._work.extra_columns, items)
        if self._arguments.json:
            return (json.dumps(result.as_dict()) + "\n" for _, result in answers if result)
        return (line + "\n" for line in self._readable(answers))

    def _answer(self, entry: Entry) -> _Answer:
        result: BoardResult | ComparisonResult | None = None
        if isinstance(entry.problem, BoardProblem):
            self._warm_up(entry.problem)
            result = solve(entry.problem)
            self._scores[result.score] += 1
            self._proven += result.proven
        elif entry.problem:
            result = analyse(entry.problem)
            self._verdicts[result.verdict] += 1
        else:
            self._bad += 1
            self._write(f"Line {entry.line}: {InputError(entry.mistakes)}\n", sys.stderr)
        self._bar.update()
        return _Answer(entry, result)

    def _warm_up(self, problem: BoardProblem) -> None:
        if not self._is_warm and (problem.remaining or problem.rearrange):
            if not kernels_cached():
                self._write("Compiling the search. This happens only once.\n", sys.stderr)
            warm_up()
            self._is_warm = True

    def _readable(self, answers: Iterator[_Answer]) -> Iterator[str]:
        is_alone = self._work.total == 1
        for entry, result in answers:
            problem, heading = entry.problem, display.heading(entry.line, entry.extra)
            if isinstance(problem, BoardProblem) and isinstance(result, BoardResult):
                grid = "\n".join(display.board_lines(problem, result))
                yield grid if is_alone else f"{heading}\n{grid}\n"
            elif isinstance(problem, ComparisonProblem) and isinstance(result, ComparisonResult):
                if is_alone:
                    yield from display.comparison_lines(problem, result)
                else:
                    yield f"{heading}: {display.comparison_line(problem, result)}"
        if self._scores and not is_alone:
            yield display.score_summary(self._scores, self._proven)
        if self._verdicts and not is_alone:
            yield display.verdict_summary(self._verdicts)

    def _write(self, text: str, stream: TextIO) -> None:
        """Write at once, and clear the bar first if it is showing on the same screen."""
        is_showing = (
            not self._bar.disable and self._bar.format_dict["elapsed"] > _SECONDS_BEFORE_BAR
        )
        if is_showing and stream.isatty():
            self._bar.write(text, file=stream, end="")
        else:
            stream.write(text)
        stream.flush()


def _write_line_ends_as_given() -> None:
    """CSV is UTF-8 with its own line ends, whatever the terminal's habits are."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")


def _as_item(answer: _Answer) -> dict[str, Any]:
    entry, result = answer
    return {
        "line": entry.line,
        "input": entry.input,
        "extra": entry.extra,
        "result": result and result.as_dict(),
        "error": {"detail": str(InputError(entry.mistakes))} if entry.mistakes else None,
    }
