"""Train the weights that ship with the package: `python -m engine.squares.coach [FOLDER]`."""

import argparse
from dataclasses import replace
from pathlib import Path
from time import process_time

from engine.squares.coach.subjects import SHIPPED, SHIPPED_FOLDER, subject_of
from engine.squares.coach.training import Course, Training
from engine.squares.coach.weights import Weights
from engine.squares.scoring import Scoring

#: Each point system is learnt from nothing with `ace_low`, and from there without it.
_FIRST_COURSES = {"american": Course(5_000_000, 1e-3), "english": Course(900_000, 1e-3)}
_SECOND_COURSE = Course(250_000, 5e-4)
_REPORTS = 10


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Train the coach's shipped weights by self-play.")
    parser.add_argument("folder", nargs="?", type=Path, default=SHIPPED_FOLDER)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of games")
    options = parser.parse_args(arguments)
    options.folder.mkdir(parents=True, exist_ok=True)
    for points, first_course in _FIRST_COURSES.items():
        weights = Weights.fresh(subject_of(Scoring(points, ace_low=True)), options.seed)
        for number, course in enumerate((first_course, _SECOND_COURSE)):
            weights = replace(weights, subject=subject_of(Scoring(points, ace_low=not number)))
            games = max(round(course.games * options.scale), 1)
            _train(weights, course._replace(games=games), 2 * options.seed + number, options.folder)


def _train(weights: Weights, course: Course, seed: int, folder: Path) -> None:
    name, started, reports = SHIPPED[weights.subject], process_time(), 0
    training = Training(weights, course, seed)
    for share in training:
        if int(share * _REPORTS) > reports:
            reports, seconds = int(share * _REPORTS), process_time() - started
            score = training.recent_score()
            print(f"{name}: {share:4.0%} after {seconds:.0f} s, scoring {score:.2f}", flush=True)
    with (folder / f"{name}.npz").open("wb") as file:
        weights.save(file)


if __name__ == "__main__":
    main()
