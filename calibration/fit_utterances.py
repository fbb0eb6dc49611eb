#!/usr/bin/env python3
"""Fit the classifier of utterances, and write utterances.safetensors.

    fit_utterances.py EXAM [--check] [--cache DIR]

EXAM holds training/ and questions/. The first run embeds every example, which takes a few minutes; a refit takes
seconds. With --check nothing is written: whole sections and intents are held out in turn, and for each judgement it
prints the shares of them that are missed and that are wrongly taken for it, at several bars.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold
from utterance_examples import FLAGS, PURPOSES, Example, Extractor, Features, interrupted, outside, own
from utterance_network import OUTPUTS, Network, Recipe, targets

HERE = Path(__file__).resolve().parent
PROGRAM = ["cargo", "run", "-q", "--release", "--features", "internals", "--example", "utterance_features", "--"]
FOLDS = 4
BARS = (0.15, 0.3, 0.5, 0.7)


def held_out_scores(features: Features, examples: list[Example]) -> dict[str, np.ndarray]:
    scores = {name: np.zeros(len(examples)) for name in OUTPUTS}
    folds = GroupKFold(FOLDS, shuffle=True, random_state=0)
    for fitted, held in folds.split(examples, groups=[example.group for example in examples]):
        network = Network(features[fitted], [examples[at] for at in fitted], Recipe())
        for name, values in network.scores(features[held]).items():
            scores[name][held] = values
    return scores


def report(scores: dict[str, np.ndarray], examples: list[Example]) -> None:
    wanted, weights = targets(examples)
    print(f"{'missed, mistaken':18}", *(f"{bar:>12}" for bar in BARS))
    for name in PURPOSES + FLAGS:
        known, holds = weights[:, OUTPUTS.index(name)] > 0, wanted[:, OUTPUTS.index(name)] > 0
        right, wrong = scores[name][holds], scores[name][known & ~holds]
        print(f"{name:12}{len(right):6}", *(f"{np.mean(right < bar):6.3f}{np.mean(wrong >= bar):6.3f}" for bar in BARS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("exam", type=Path)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--cache", type=Path, default=HERE.parent / "target/utterances", help="keeps the vectors")
    parser.add_argument("--program", help="utterance_features, if it is built already")
    arguments = parser.parse_args()

    examples = list(own(HERE / "utterances"))
    examples += [*interrupted(examples), *outside(arguments.exam)]
    extractor = Extractor([arguments.program] if arguments.program else PROGRAM, arguments.cache)
    features = extractor.features([example.text for example in examples])
    if arguments.check:
        report(held_out_scores(features, examples), examples)
    else:
        Network(features, examples, Recipe()).write(
            HERE / "utterances.safetensors", {"models": extractor.models, "vocabulary": features.vocabulary}
        )


if __name__ == "__main__":
    main()
