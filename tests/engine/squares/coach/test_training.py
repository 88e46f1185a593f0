"""The network, its training, and the weights that ship."""

from statistics import fmean

import numpy as np
import pytest

from engine.squares.coach.__main__ import main
from engine.squares.coach.subjects import SHIPPED, SHIPPED_FOLDER, subject_of
from engine.squares.coach.training import Course, Training
from engine.squares.coach.weights import Weights
from engine.squares.scoring import Scoring


def test_the_shipped_weights_are_small_and_hold_only_integers():
    paths = [SHIPPED_FOLDER / f"{name}.npz" for name in SHIPPED.values()]
    assert sorted(paths) == sorted(SHIPPED_FOLDER.iterdir())
    assert sum(path.stat().st_size for path in paths) < 10_000_000
    for path in paths:
        with np.load(path, allow_pickle=False) as arrays:
            assert {array.dtype.kind for array in arrays.values()} == {"i"}


def test_a_file_that_holds_a_pickle_is_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", vectors=np.array([{}]))
    with pytest.raises(ValueError, match="pickle"):
        Weights.load(subject_of(Scoring()), tmp_path / "weights.npz")


@pytest.mark.slow
def test_the_command_writes_the_same_files_for_the_same_seed(tmp_path):
    def files(name, seed):
        main([str(tmp_path / name), "--scale", "0.0006", "--seed", seed])
        return {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}

    first = files("first", "1")
    assert set(first) == {path.name for path in SHIPPED_FOLDER.iterdir()}
    assert files("again", "1") == first
    assert set(files("other", "2").values()).isdisjoint(first.values())


@pytest.mark.slow
def test_self_play_learns_the_game_from_nothing():
    """Random play scores about 14 American points, and greedy play under 60."""
    weights = Weights.fresh(subject_of(Scoring(ace_low=True)), seed=1)
    training = Training(weights, Course(8_000, 1e-3), seed=1)
    scores = [training.recent_score() for _ in training]
    assert fmean(scores[:30]) < 60 < 110 < fmean(scores[-30:])
