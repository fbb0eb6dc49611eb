#!/usr/bin/env python3
"""Fit the judgement of recall, and report how well it does on households that it was not fitted on.

    recall.py EXAM REPLIES [--collect RUNGS] [--profile small] [--write]

EXAM holds score.py, pages/ and questions/. With --collect, the binary is first told each household's facts and asked
its questions, and what it weighed is saved in REPLIES; that takes about three minutes. A refit alone takes seconds.
Each household is checked with weights fitted on the others. The weights that are written are fitted on all.
"""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import households
import numpy as np
from households import Example, Household
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

LEVELS = ("strict", "balanced", "eager")


@dataclass(frozen=True)
class Recipe:
    signals: tuple[str, ...]
    # The confidence that each level of caution asks for.
    bars: tuple[float, float, float]
    # The inverse of the penalty on standardised weights.
    freedom: float
    applies: Callable[[Example], bool]
    label: Callable[[Example], bool] = lambda example: example.right


def names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


CHEAP = names("""
    cosine rank runner_up behind_best lead introduced length told_length all_met none_met noun_unmet focus_gap thing_gap
    verb_gap other_gap name_unmet name_swapped known_elsewhere subject_unasked subject_swapped qualifier_unmet
    qualifier_unasked qualifier_swapped head_unmet head_swapped kind_missing any_kind yes_or_no how_to first_person
    indefinite past_tense
""")
READ = names("read_lead read_mass phrase_share phrase_echoes statement_entailed statement_contradicted")
ECHOED = names("echo_entailed echo_contradicted share_left name_left")
DENIED = names("screen statement_entailed denial_entailed denial_contradicted either_entailed undecided")
TOPICS = names("ailment allergy forbidden medicine condition symptom pregnancy appointment habit")

RECIPES = {
    # It only saves time: few statements below these bars would pass the slow models.
    "screen": Recipe(CHEAP, (0.12, 0.12, 0.06), 0.1, lambda e: "screen" in e.signals),
    "open": Recipe(CHEAP + READ + ECHOED, (0.82, 0.8, 0.6), 0.05, lambda e: "read_lead" in e.signals),
    "closed": Recipe(CHEAP + DENIED, (0.82, 0.8, 0.6), 0.2, lambda e: "undecided" in e.signals),
    "phrase": Recipe(
        READ, (0.95, 0.95, 0.9), 0.3, lambda e: "read_lead" in e.signals and e.right, lambda e: e.phrase_right
    ),
    "lead": Recipe(
        CHEAP, (0.5, 0.5, 0.4), 0.1, lambda e: e.closest is not None and not e.right, lambda e: bool(e.closest)
    ),
    # An allergy left out costs more than a harmless fact said.
    "health": Recipe(TOPICS, (0.15, 0.15, 0.15), 1.0, lambda e: "ailment" in e.signals),
}


@dataclass(frozen=True)
class Regression:
    bias: float
    weights: dict[str, float]

    def logit(self, example: Example) -> float:
        return self.bias + sum(weight * example.signals[name] for name, weight in self.weights.items())

    def confidence(self, example: Example) -> float:
        return float(1 / (1 + np.exp(-self.logit(example))))


Fitted = dict[str, Regression]


def fit(examples: list[Example], recipe: Recipe) -> Regression:
    examples = [example for example in examples if recipe.applies(example)]
    x: NDArray[np.float64] = np.array([[example.signals[name] for name in recipe.signals] for example in examples])
    mean, spread = x.mean(axis=0), np.maximum(x.std(axis=0), 0.1)
    model = LogisticRegression(C=recipe.freedom, max_iter=1000).fit((x - mean) / spread, [*map(recipe.label, examples)])
    weights = model.coef_[0] / spread
    rounded = {name: round(float(weight), 4) for name, weight in zip(recipe.signals, weights, strict=True)}
    return Regression(round(float(model.intercept_[0] - weights @ mean), 4), rounded)


def screened(examples: list[Example], screen: Regression) -> list[Example]:
    """The screen's own logit is a signal for what follows, so it must be that of the new screen."""
    return [
        replace(e, signals=e.signals | {"screen": screen.logit(e)}) if "screen" in e.signals else e for e in examples
    ]


def fit_all(examples: list[Example]) -> Fitted:
    examples = screened(examples, fit(examples, RECIPES["screen"]))
    return {name: fit(examples, recipe) for name, recipe in RECIPES.items()}


def passes(example: Example, fitted: Fitted, name: str, level: int) -> bool:
    return RECIPES[name].applies(example) and fitted[name].confidence(example) >= RECIPES[name].bars[level]


def answers(examples: list[Example], fitted: Fitted, level: int) -> list[Example]:
    """For each question that would be answered, the statement that would lead."""
    passed = [
        (fitted[name].confidence(example), example)
        for example in screened(examples, fitted["screen"])
        for name in ("open", "closed")
        if passes(example, fitted, "screen", level) and passes(example, fitted, name, level)
    ]
    return list({example.row: example for _, example in sorted(passed, key=lambda pair: pair[0])}.values())


def report(everyone: list[Household], examples: list[Example]) -> None:
    folds = {
        household.name: (
            [example for example in examples if example.household == household.name],
            fit_all([example for example in examples if example.household != household.name]),
        )
        for household in everyone
    }
    groups = {"ours": [each for each in everyone if each.name not in households.EXAM_SETS]}
    groups |= {each.name: [each] for each in everyone if each.name in households.EXAM_SETS}
    for group, members in groups.items():
        answerable = sum(bool(asked.answers) for each in members for asked in each.asked)
        for level, caution in enumerate(LEVELS):
            given = [example for each in members for example in answers(*folds[each.name], level)]
            right = sum(example.right for example in given)
            print(f"{group}, {caution}: precision {right / len(given):.3f}, coverage {right / answerable:.3f}")
    for name in ("phrase", "lead", "health"):
        recipe = RECIPES[name]
        judged = [
            (passes(e, fitted, name, 1), recipe.label(e))
            for own, fitted in folds.values()
            for e in own
            if recipe.applies(e)
        ]
        passed, right, both = sum(p for p, _ in judged), sum(r for _, r in judged), sum(p and r for p, r in judged)
        print(f"{name}: precision {both / passed:.3f}, recall {both / right:.3f} of {right}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("exam", type=Path)
    parser.add_argument("replies", type=Path)
    parser.add_argument("--collect", type=Path, metavar="RUNGS")
    parser.add_argument("--profile", choices=("standard", "small"), default="standard")
    parser.add_argument("--write", action="store_true", help="replace recall-PROFILE.json")
    args = parser.parse_args()
    everyone, score = households.all_of(args.exam), households.scorer(args.exam)
    for household in everyone if args.collect else []:
        households.collect(args.collect, household, args.replies, args.profile)

    examples = [example for household in everyone for example in households.examples(household, args.replies, score)]
    report(everyone, examples)
    if args.write:
        written = {"models": json.loads((args.replies / "models.json").read_text())}
        for name, regression in fit_all(examples).items():
            written[name] = vars(regression) | dict(zip(LEVELS, RECIPES[name].bars, strict=True))
        Path(__file__).with_name(f"recall-{args.profile}.json").write_text(json.dumps(written, indent=1) + "\n")


if __name__ == "__main__":
    main()
