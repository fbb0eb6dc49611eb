#!/usr/bin/env python3
"""Fit the judgement of what a new statement does to an old one, and report on pairs that it was not fitted on.

    changes.py [standard] [small] [--keep DIR]

It scores changes.txt with each profile's models, in about a minute each, and writes changes-PROFILE.json. Scores that
DIR already holds are used again. Every bar is set on cross-validated confidences, with the pairs of one old statement
kept in one fold.
"""

import argparse
import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
HERE = Path(__file__).parent
FOLDS = 10
REPEATS = 3
# The inverse of the penalty on standardised weights.
FREEDOM = 0.3
SCORER = "cargo run --quiet --release --features internals --example change_signals --".split()


@dataclass
class Fitted:
    bias: float
    weights: dict[str, float]
    # For every pair, from a fit without it.
    held_out: Floats
    right: Mask
    # The pairs that its bars are set on.
    among: Mask

    def bar_for_recall(self, recall: float) -> float:
        return float(np.quantile(self.held_out[self.right & self.among], 1 - recall))

    def bar_for_precision(self, precision: float) -> float:
        order = np.argsort(-self.held_out[self.among])
        precisions = np.cumsum(self.right[self.among][order]) / np.arange(1, len(order) + 1)
        enough = np.flatnonzero(precisions >= precision)
        return float(self.held_out[self.among][order][enough[-1]]) if len(enough) else 1.0


def read_pairs() -> tuple[list[str], list[str]]:
    labels, pairs, label = [], [], ""
    for line in (HERE / "changes.txt").read_text().splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif " || " in line:
            labels.append(label)
            pairs.append(line)
    return labels, pairs


def score(profile: str, pairs: list[str], keep: Path | None) -> list[str]:
    kept = keep and keep / f"{profile}.jsonl"
    if kept and kept.exists():
        return kept.read_text().splitlines()
    lines = subprocess.check_output([*SCORER, profile], input="\n".join(pairs), text=True, cwd=HERE)
    if kept:
        kept.write_text(lines)
    return lines.splitlines()


def fit(signals: list[dict[str, float]], names: list[str], groups: list[str], right: Mask, among: Mask) -> Fitted:
    x = np.array([[each[name] for name in names] for each in signals])

    def regression(rows: NDArray[np.int64]) -> tuple[Floats, float]:
        rows = rows[among[rows]]
        mean, spread = x[rows].mean(axis=0), np.maximum(x[rows].std(axis=0), 0.1)
        model = LogisticRegression(C=FREEDOM, max_iter=1000).fit((x[rows] - mean) / spread, right[rows])
        weights = model.coef_[0] / spread
        return weights, float(model.intercept_[0] - weights @ mean)

    held_out = np.zeros(len(x))
    for seed in range(REPEATS):
        for train, test in GroupKFold(FOLDS, shuffle=True, random_state=seed).split(x, groups=groups):
            weights, bias = regression(train)
            held_out[test] += 1 / (1 + np.exp(-bias - x[test] @ weights)) / REPEATS
    weights, bias = regression(np.arange(len(x)))
    rounded = {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
    return Fitted(round(bias, 4), rounded, held_out, right, among)


def calibrate(profile: str, keep: Path | None) -> None:
    listed, pairs = read_pairs()
    models, *signals = map(json.loads, score(profile, pairs, keep))
    if len(signals) != len(pairs):
        raise SystemExit(f"the scores in {keep} are of other pairs; delete them")
    labels, groups = np.array(listed), [pair.split(" || ")[0] for pair in pairs]
    may_replace = np.array([each.pop("may_replace") > 0 for each in signals])
    names = list(signals[0])
    cheap = [name for name in names if not name.endswith(("_entailed", "_contradicted"))]
    every, related = np.ones(len(pairs), dtype=bool), labels != "unrelated"
    one_subject = np.array([each["one_subject"] > 0 for each in signals])
    fitted = {
        "screen": fit(signals, cheap, groups, related, every),
        "related": fit(signals, names, groups, related, every),
        "restates": fit(signals, names, groups, labels == "same", related),
        "changes": fit(signals, names, groups, labels == "replaces", related),
        "replaces": fit(signals, names, groups, labels == "replaces", one_subject),
    }
    fitted["replaces"].among = may_replace
    # An eager bar misses little, a strict one is seldom wrong, and a balanced one is at even odds.
    recalls = {"related": 0.97}
    precisions = {"replaces": 0.99}
    bars = {
        name: {
            "strict": round(max(0.5, each.bar_for_precision(precisions.get(name, 0.98))), 4),
            "balanced": 0.5,
            "eager": round(min(0.5, each.bar_for_recall(recalls.get(name, 0.98))), 4),
        }
        for name, each in fitted.items()
    }

    def passes(name: str, level: str) -> Mask:
        return fitted[name].held_out >= bars[name][level]

    def has(name: str) -> Mask:
        return np.array([each[name] > 0 for each in signals])

    new_value = (has("only_numbers_differ") | has("only_times_differ")) & ~has("about_a_name") & ~has("old_past")
    is_sure = passes("replaces", "strict") | new_value & passes("replaces", "balanced")
    outcomes = np.select(
        [
            ~(passes("screen", "eager") & passes("related", "eager")),
            passes("restates", "strict"),
            ~passes("changes", "eager"),
            may_replace & passes("related", "balanced") & passes("changes", "balanced") & is_sure,
        ],
        ["left alone", "restates", "adds to", "replaces"],
        "may change",
    )
    for label in ("replaces", "adds", "same", "unrelated"):
        print(f"{profile}, {label} ({sum(labels == label)}):", dict(Counter(outcomes[labels == label].tolist())))
    written = {name: {"bias": each.bias, "weights": each.weights} | bars[name] for name, each in fitted.items()}
    (HERE / f"changes-{profile}.json").write_text(json.dumps({"models": models} | written, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("profiles", nargs="*", default=["standard", "small"])
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    for profile in args.profiles:
        calibrate(profile, args.keep)


if __name__ == "__main__":
    main()
