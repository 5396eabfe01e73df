"""Sets simulated mice against the six real ones, and prints the tables of docs/validation.md.

It shares no code with thigmo, and reads only the tracks.csv of `thigmo run`. It fails if `lab` misses a target.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

Array = NDArray[np.float64]

SIDE_M = 0.4
CORNERS_PX = [(292, 688), (901, 660), (871, 73), (285, 81)]
STEP_S = 0.2
PAUSE_M_S = 0.04
CLIP_STEPS = 150
SEEDS = 20
HIGHEST_AUC = 0.80
FIGURES = [
    "speed_m_s",
    "speed_p95_m_s",
    "wall_share",
    "corner_share",
    "centre_share",
    "centre_entries_min",
    "pause_share",
    "pauses_min",
    "turn_deg",
]
RIVALS = {
    "`lab` without tracker noise": "--preset lab --set tracker_noise_m=0",
    "`lab` without sway": "--preset lab --set sway_m=0",
    "`lab` with neither": "--preset lab --set sway_m=0 --set tracker_noise_m=0",
    "`wild`": "--preset wild",
    "`paper`": "--preset paper",
}


def onto_floor(pixels: Array) -> Array:
    """The homography that takes the floor's corners to those of the square."""
    square = [(0, 0), (SIDE_M, 0), (SIDE_M, SIDE_M), (0, SIDE_M)]
    rows = []
    for (x, y), (u, v) in zip(CORNERS_PX, square, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    matrix = np.append(np.linalg.solve(rows, np.ravel(square)), 1).reshape(3, 3)
    mapped = np.column_stack([pixels, np.ones(len(pixels))]) @ matrix.T
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def columns(file: Path, names: Sequence[str]) -> Array:
    lines = [line for line in file.read_text(encoding="utf-8-sig").splitlines() if not line.startswith("#")]
    return np.array([[float(row[name]) for name in names] for row in csv.DictReader(lines) if row[names[-1]]])


def real_track(file: Path) -> Array:
    """Cleaned and resampled as for the reference figures."""
    table = columns(file, ["timestamp_s", "x", "y"])
    table = table[table[:, 0] >= table[0, 0] + 0.5]
    times, places = table[:, 0], onto_floor(table[:, 1:])
    medians = np.array([np.median(places[max(0, row - 2) : row + 3], axis=0) for row in range(len(places))])
    sound = np.linalg.norm(places - medians, axis=1) <= 0.03
    times, places = times[sound], places[sound]
    return np.column_stack([np.interp(np.arange(times[0], times[-1], STEP_S), times, axis) for axis in places.T])


def simulated_tracks(thigmo: str, flags: Sequence[str]) -> list[Array]:
    tracks = []
    for seed in range(1, SEEDS + 1):
        with tempfile.TemporaryDirectory() as folder:
            run = f"run open-field --for 5min --sample 0.2s --threads 1 --seed {seed}".split()
            subprocess.run([thigmo, *run, *flags, "--out", folder], check=True, stdout=subprocess.DEVNULL)
            tracks.append(columns(Path(folder, "tracks.csv"), ["x_m", "y_m"]))
    return tracks


class Steps:
    """What is measured along a track."""

    def __init__(self, track: Array) -> None:
        ways = np.diff(track, axis=0)
        self.speed = np.linalg.norm(ways, axis=1) / STEP_S
        self.moving = self.speed >= PAUSE_M_S
        self.turn = (np.diff(np.degrees(np.arctan2(ways[:, 1], ways[:, 0]))) + 180) % 360 - 180
        self.moving_turn = np.abs(self.turn[self.moving[1:] & self.moving[:-1]])
        to_walls = np.minimum(track, SIDE_M - track)
        self.wall, self.second_wall = to_walls.min(axis=1), to_walls.max(axis=1)


def random_walks(real: Sequence[Array]) -> list[Array]:
    """Correlated random walks that bounce off the walls, with the real mice's own step lengths and turns."""
    random = np.random.default_rng(1)
    steps = [Steps(track) for track in real]
    lengths = np.concatenate([step.speed for step in steps]) * STEP_S
    turns = np.radians(np.concatenate([step.moving_turn for step in steps]))
    walks = []
    for _ in range(SEEDS):
        headings = np.cumsum(random.choice(turns, 1500) * random.choice([-1, 1], 1500))
        ways = random.choice(lengths, (1500, 1)) * np.column_stack([np.cos(headings), np.sin(headings)])
        walks.append(np.abs((np.cumsum(ways, axis=0) + SIDE_M / 2) % (2 * SIDE_M) - SIDE_M))
    return walks


def spells(states: NDArray[np.bool_]) -> Array:
    """The lengths of the unbroken runs of a state."""
    edges = np.flatnonzero(np.diff(states, prepend=False, append=False))
    return np.asarray(edges[1::2] - edges[::2], dtype=float)


def figures(track: Array) -> list[float]:
    steps = Steps(track)
    central, minutes = steps.wall > 0.1, len(steps.speed) * STEP_S / 60
    return [
        steps.speed.mean(),
        float(np.percentile(steps.speed, 95)),
        np.mean(steps.wall < 0.05),
        np.mean(steps.second_wall < 0.1),
        central.mean(),
        np.sum(central[1:] & ~central[:-1]) / minutes,
        1 - steps.moving.mean(),
        np.sum(steps.moving[:-1] & ~steps.moving[1:]) / minutes,
        steps.moving_turn.mean() if len(steps.moving_turn) else 0,
    ]


def correlation(a: Array, b: Array) -> float:
    return float(np.mean((a - a.mean()) * (b - b.mean())) / (a.std() * b.std() + 1e-12))


def features(clip: Array) -> list[float]:
    """The nine figures, the shapes of eleven distributions, and six correlations."""
    steps = Steps(clip)
    speed, moving, wall = steps.speed, steps.moving, steps.wall
    found = figures(clip)
    for values in [
        *(speed, speed[moving], speed[~moving], np.abs(np.diff(speed))),
        *(np.abs(steps.turn), steps.moving_turn),
        *(wall, wall[1:][~moving], np.abs(np.diff(wall))),
        *(spells(moving), spells(~moving)),
    ]:
        some = values if len(values) else np.zeros(1)
        found += [some.mean(), some.std(), *np.percentile(some, [5, 25, 50, 75, 95, 100])]
    found += [correlation(speed[lag:], speed[:-lag]) for lag in (1, 2, 5)]
    pairs = [(wall[1:], wall[:-1]), (steps.turn[1:], steps.turn[:-1]), (speed, wall[1:])]
    return found + [correlation(a, b) for a, b in pairs]


def clips(tracks: Sequence[Array]) -> list[Array]:
    """For each animal, the features of its 30 s clips. The last may be a second short."""
    return [
        np.array([features(track[start : start + CLIP_STEPS]) for start in range(0, len(track) - 145, CLIP_STEPS)])
        for track in tracks
    ]


def auc(real: Sequence[Array], rivals: Sequence[Sequence[Array]]) -> float:
    """Each fold tests one real animal and its share of that fold's rivals, with a forest that has seen neither."""
    truths: list[bool] = []
    scores: list[float] = []
    for fold, simulated in enumerate(rivals):
        animals = [*real, *simulated]
        tested = np.concatenate([[index % len(real) == fold] * len(rows) for index, rows in enumerate(animals)])
        is_real = np.concatenate([[index < len(real)] * len(rows) for index, rows in enumerate(animals)])
        rows = np.concatenate(animals)
        forest = RandomForestClassifier(200, min_samples_leaf=2, class_weight="balanced", random_state=fold)
        scores.extend(forest.fit(rows[~tested], is_real[~tested]).predict_proba(rows[tested])[:, 1])
        truths.extend(is_real[tested])
    return float(roc_auc_score(truths, scores))


def check_figures(real: Sequence[Array], lab: Sequence[Array]) -> bool:
    print("| figure | real mean | real SD | `lab` mean | `lab` SD | miss in real SDs | ratio of SDs |")
    print("|---|---|---|---|---|---|---|")
    theirs, ours = (np.array([figures(track) for track in group]).T for group in (real, lab))
    passed = True
    for name, a, b in zip(FIGURES, theirs, ours, strict=True):
        miss, ratio = (b.mean() - a.mean()) / a.std(ddof=1), b.std(ddof=1) / a.std(ddof=1)
        sizes = " | ".join(f"{size:#.3g}" for size in (a.mean(), a.std(ddof=1), b.mean(), b.std(ddof=1)))
        print(f"| `{name}` | {sizes} | {miss:+.2f} | {ratio:.2f} |")
        passed &= bool(abs(miss) <= 1 and 0.5 <= ratio <= 2)
    return passed


def check_classifier(thigmo: str, real: Sequence[Array], lab: Sequence[Array]) -> bool:
    groups = {"`lab`": lab}
    groups |= {name: simulated_tracks(thigmo, flags.split()) for name, flags in RIVALS.items()}
    groups["a correlated random walk"] = random_walks(real)
    real_clips = clips(real)
    scores = {name: auc(real_clips, [clips(tracks)] * len(real)) for name, tracks in groups.items()}
    print("\n| real mice against | AUC |\n|---|---|")
    for name, score in scores.items():
        print(f"| {name} | {score:.2f} |")
    # A forest that cannot tell even the paper's mouse from a real one would pass anything.
    return scores["`lab`"] <= HIGHEST_AUC and scores["`paper`"] > 0.95


def leave_one_out(thigmo: str, files: Sequence[Path], real: Sequence[Array]) -> None:
    """Fits the model to each five, and sets it against the sixth."""
    rivals, misses = [], []
    for file, track in zip(files, real, strict=True):
        with tempfile.TemporaryDirectory() as folder:
            fitted, corners = f"{folder}/fitted.ron", ",".join(map(str, np.ravel(CORNERS_PX)))
            others = [str(other) for other in files if other != file]
            fit = [thigmo, "fit", *others, "--level", "open-field", "--corners", corners, "--out", fitted]
            subprocess.run(fit, check=True, stdout=subprocess.DEVNULL)
            tracks = simulated_tracks(thigmo, ["--params", fitted])
        predicted = np.array([figures(track) for track in tracks])
        misses.append((predicted.mean(axis=0) - figures(track)) / predicted.std(axis=0, ddof=1))
        rivals.append(clips(tracks))
    print(f"\n| figure | {' | '.join(file.stem for file in files)} |\n|---|{'---|' * len(files)}")
    for name, row in zip(FIGURES, np.transpose(misses), strict=True):
        print(f"| `{name}` | {' | '.join(f'{miss:+.1f}' for miss in row)} |")
    within = " and ".join(f"{np.sum(np.abs(misses) <= sds)} within {sds} SD" for sds in (1, 2))
    score = auc(clips(real), rivals)
    print(f"\nOf {np.size(misses)}: {within}. AUC with the tested animal left out of the fit: {score:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("thigmo", help="the program")
    parser.add_argument("tracks", type=Path, help="the folder of the real tracks")
    parser.add_argument(
        "--leave-one-out", action="store_true", help="also fit the model six times, to five animals each"
    )
    arguments = parser.parse_args()
    files = sorted(arguments.tracks.glob("*.csv"))
    if len(files) < 3:
        parser.error(f"{arguments.tracks} does not hold the real tracks")
    real = [real_track(file) for file in files]
    lab = simulated_tracks(arguments.thigmo, ["--preset", "lab"])
    passed = [check_figures(real, lab), check_classifier(arguments.thigmo, real, lab)]
    if arguments.leave_one_out:
        leave_one_out(arguments.thigmo, files, real)
    if not all(passed):
        sys.exit("`lab` misses a target")


if __name__ == "__main__":
    main()
