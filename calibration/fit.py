#!/usr/bin/env python3
"""Fit the gate's confidence to saved replies, and report how well it does on questions that it was not fitted on.

    fit.py EXAM REPLIES [--write calibration/standard.json] [--plot docs/precision.svg]

EXAM holds score.py and questions/. REPLIES holds what collect.sh saved: every model's score for every candidate, so a
refit takes seconds. The report fits weights and bar on the even rows and checks them on the odd ones, then the other
way round. The weights that are written are fitted on all rows, and each bar is set on cross-validated confidences.
"""

import argparse
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from replies import Exam, Example
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

Floats = NDArray[np.float64]
FOLDS = 10
REPEATS = 5
# The precision of fewer answers than this is mostly luck.
FEWEST = 20
LEVELS = ("strict", "balanced", "eager")


@dataclass(frozen=True)
class Recipe:
    # The sets to fit on. Precision is reckoned on the first.
    sets: tuple[str, ...]
    signals: tuple[str, ...]
    # The precision that each level of caution aims at.
    precisions: tuple[float, float, float]
    # The inverse of the penalty on standardised weights.
    freedom: float = 0.1
    # Only candidates with this answer count.
    answer: str | None = None
    # Only those that do, or do not, answer a question of permission.
    permission: bool | None = None

    def examples(self, exam: Exam) -> list[Example]:
        found = [e for e in exam.examples(self.sets, self.signals[-1]) if self.answer in (None, e.answer)]
        return [e for e in found if self.permission is None or self.permission == bool(e.signals["permission"])]


def names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# A candidate is an example if it has its recipe's last signal. It must then have all the others.
SHORT_ANSWERS = ("facts", "lookups", "long-pages", "safety", "everyday")
READ = names("""
    rank sentence_rank skim overlap terms_adjacent terms_in_title terms_in_sentence title_asked shortlist verb_unmet
    superlative_unmet tense_differs opens_subject forum_post
    search_place lead_over_pages behind_best lead_over_rivals seconded pages_agreeing readings_against windows_repeating
    repeated_elsewhere who_by_name who_unnamed when_by_year when_without_year where how_much how_many
    question_length answer_in_title answer_unquoted answer_length sentence_length thorough read_lead read_mass read
""")
READ_AGAIN = names("second_mass second_agrees second_read")
ENTAILED = names("""
    likeness importance_in_sentence needs_window echo_contradicts_more statement_undisputed statement_contradicts
    statement_entails
""")
PASSAGE = names("""
    rank sentence_rank passage_rank overlap terms_adjacent terms_in_title title_asked heading_asked sentence_asked
    opens_subject in_lead search_place behind_best importance_in_passage importance_in_sentence passage_length
    passage_read read_in_focus passage_entails passage_contradicts why gives_reason how_to passage_likeness
""")
WARNING = names("passage_rank importance_in_sentence passage_likeness")
YES = names(
    "rank terms_in_sentence sentence_entails sentence_contradicts window_entails window_contradicts reverse_contradicts"
)
NO = names("rank terms_in_sentence terms_in_title denied_outright window_contradicts reverse_contradicts")
CLAIM = names("window_entails window_contradicts reverse_entails reverse_contradicts")
# Screens only save time: few answers below these bars would pass the slower models. The thorough pass uses eager's.
SCREENS = {
    "screen": (Recipe(SHORT_ANSWERS, READ, (0, 0, 0)), (0.5, 0.5, 0.3)),
    "second_screen": (Recipe(SHORT_ANSWERS, READ + READ_AGAIN, (0, 0, 0), 0.04), (0.53, 0.53, 0.35)),
}
RECIPES = {
    "fact": Recipe(SHORT_ANSWERS, READ + READ_AGAIN + ENTAILED, (0.91, 0.909, 0.85), 0.04),
    "passage": Recipe(("explaining", "explanations"), PASSAGE, (0.77, 0.76, 0.68), 0.05, permission=False),
    "warning": Recipe(("explaining",), WARNING, (0.8, 0.8, 0.8), 0.1, permission=True),
    "yes": Recipe(("yes-no",), YES, (0.94, 0.92, 0.88), 0.1, "Yes"),
    "no": Recipe(("yes-no",), NO, (0.9, 0.88, 0.85), 0.1, "No"),
    "claim": Recipe(("claims",), CLAIM, (0.98, 0.96, 0.93), 0.3),
}


@dataclass
class Regression:
    bias: float
    weights: dict[str, float]

    def confidences(self, examples: list[Example]) -> Floats:
        logits = matrix(examples, tuple(self.weights)) @ np.array(list(self.weights.values())) + self.bias
        return np.asarray(1 / (1 + np.exp(-logits)), dtype=np.float64)


def matrix(examples: list[Example], signals: tuple[str, ...]) -> Floats:
    return np.array([[example.signals[name] for name in signals] for example in examples])


def fit(examples: list[Example], recipe: Recipe) -> Regression:
    x = matrix(examples, recipe.signals)
    mean, spread = x.mean(axis=0), np.maximum(x.std(axis=0), 0.1)
    model = LogisticRegression(C=recipe.freedom, max_iter=1000).fit((x - mean) / spread, [e.right for e in examples])
    weights = model.coef_[0] / spread
    rounded = {name: round(float(weight), 4) for name, weight in zip(recipe.signals, weights, strict=True)}
    return Regression(round(float(model.intercept_[0] - weights @ mean), 4), rounded)


def cross_validated(examples: list[Example], recipe: Recipe) -> Floats:
    confidences = np.zeros(len(examples))
    rows = [example.row for example in examples]
    for seed in range(REPEATS):
        for train, test in GroupKFold(FOLDS, shuffle=True, random_state=seed).split(examples, groups=rows):
            regression = fit([examples[i] for i in train], recipe)
            confidences[test] += regression.confidences([examples[i] for i in test]) / REPEATS
    return confidences


@dataclass
class Curve:
    """What is given as the bar is lowered: each question's most confident answer, the surest first."""

    confidences: Floats
    precisions: Floats
    covered: Floats

    @staticmethod
    def of(examples: list[Example], confidences: Floats, exam_set: str) -> "Curve":
        best: dict[int, tuple[float, Example]] = {}
        for confidence, example in sorted(zip(confidences, examples, strict=True), key=lambda pair: -pair[0]):
            if example.eligible and example.exam_set == exam_set:
                best.setdefault(example.row, (confidence, example))
        right = np.cumsum([example.right for _, example in best.values()])
        covered = np.cumsum([example.right and example.answerable for _, example in best.values()], dtype=np.float64)
        return Curve(np.array([pair[0] for pair in best.values()]), right / np.arange(1, len(best) + 1), covered)

    def bar(self, precision: float) -> float:
        """The lowest confidence that keeps the precision. Measured precision is jagged and the expected one smooth, so
        the two are averaged. If none does, the confidence itself must reach it."""
        expected = np.cumsum(self.confidences) / np.arange(1, len(self.confidences) + 1)
        kept = self.confidences[FEWEST:][((self.precisions + expected) / 2 >= precision)[FEWEST:]]
        return round(float(kept.min()), 3) if len(kept) else precision

    def at(self, bar: float, answerable: int) -> str:
        given = int((self.confidences >= bar).sum())
        if given == 0:
            return "no answer"
        return f"precision {self.precisions[given - 1]:.3f}, coverage {self.covered[given - 1] / answerable:.3f}"


def report(name: str, recipe: Recipe, exam: Exam) -> None:
    """Weights and bar come from half of the rows, and the figures from the other half."""
    examples, main_set = recipe.examples(exam), recipe.sets[0]
    for parity, checked_on in enumerate(("even", "odd")):
        train = [example for example in examples if example.row % 2 != parity]
        test = [example for example in examples if example.row % 2 == parity]
        bar = Curve.of(train, cross_validated(train, recipe), main_set).bar(recipe.precisions[1])
        answerable = sum(row % 2 == parity for row in exam.answerable(main_set))
        curve = Curve.of(test, fit(train, recipe).confidences(test), main_set)
        print(f"{name}, checked on the {checked_on} rows: {curve.at(bar, answerable)}")


def plot(curve: Curve, answerable: int, bars: dict[str, float], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "rungs"}
    figure, axes = pyplot.subplots(figsize=(6.4, 3.6), layout="tight")
    axes.plot(curve.covered[FEWEST:] / answerable, curve.precisions[FEWEST:])
    for level, bar in bars.items():
        last = int((curve.confidences >= bar).sum()) - 1
        point = (curve.covered[last] / answerable, curve.precisions[last])
        axes.plot(*point, "o", color="black")
        axes.annotate(level, point, xytext=(5, 6), textcoords="offset points")
    axes.set(xlabel="Coverage", ylabel="Precision", title="facts, cross-validated", xlim=(0, 0.6), ylim=(0.7, 1))
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("exam", type=Path)
    parser.add_argument("replies", type=Path)
    parser.add_argument("--write", type=Path)
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--only", nargs="+", choices=RECIPES, default=RECIPES, help="keep the rest of --write as it is")
    args = parser.parse_args()
    exam = Exam(args.exam, args.replies)

    fitted = json.loads(args.write.read_text()) if args.write and args.write.exists() else {}
    fitted["models"] = json.loads((args.replies / "models.json").read_text())
    # The small profile has no second reader, and so neither its signals nor a second screen.
    if "fact" in args.only and not exam.examples(SHORT_ANSWERS, READ_AGAIN[-1]):
        RECIPES["fact"] = replace(RECIPES["fact"], signals=READ + ENTAILED)
    for name, (recipe, screen_bars) in SCREENS.items():
        if "fact" in args.only and (examples := recipe.examples(exam)):
            fitted[name] = asdict(fit(examples, recipe)) | dict(zip(LEVELS, screen_bars, strict=True))
    for name in args.only:
        recipe = RECIPES[name]
        report(name, recipe, exam)
        examples = recipe.examples(exam)
        confidences = cross_validated(examples, recipe)
        curve = Curve.of(examples, confidences, recipe.sets[0])
        bars = {level: curve.bar(precision) for level, precision in zip(LEVELS, recipe.precisions, strict=True)}
        for exam_set in recipe.sets:
            for level, bar in bars.items():
                figures = Curve.of(examples, confidences, exam_set).at(bar, len(exam.answerable(exam_set)))
                print(f"{name}, {exam_set}, cross-validated, {level} ({bar}): {figures}")
        fitted[name] = asdict(fit(examples, recipe)) | bars
        if args.plot and name == "fact":
            plot(curve, len(exam.answerable("facts")), bars, args.plot)
    if args.write:
        args.write.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
