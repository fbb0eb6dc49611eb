#!/usr/bin/env python3
"""Fit the confidence that a guide or thread is the one asked for, and write advice.json.

    fit_advice.py EXAM REPLIES

REPLIES holds what collect.sh saved. It prints cross-validated figures for the requests in advice.txt: `eager` is the
bar from which a page is offered, and `balanced` the one from which it may be given.
"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from fit import LEVELS, Curve, Recipe, cross_validated, fit, names
from replies import Exam, Example

SETS = ("advice", "repairs", "threads")
SHARED = names("""
    likeness lead_in_likeness search_place title_rank page_rank importance_in_title terms_in_page title_asked
    title_words_unmet farthest_title_word own_words_unmet farthest_own_word name_unmet one_negated
""")
OF_A_GUIDE = names("last_word_unmet first_word_unmet same_action other_action how_to asks_for_a_fact")
RECIPES = {
    "guide": Recipe(SETS, SHARED + OF_A_GUIDE, (0.99, 0.98, 0.88), 0.3),
    "thread": Recipe(SETS, SHARED, (0.99, 0.97, 0.8), 0.1),
}


def examples(exam: Exam, of_guides: bool) -> Iterator[Example]:
    for name in SETS:
        for number, (row, reply) in enumerate(exam.rows(name)):
            for candidate in (c for rung in reply.get("explain", []) for c in rung["candidates"]):
                if candidate["scores"].get("is_guide") == of_guides:
                    right = any(re.search(f"(^|/){re.escape(path)}(/|$)", candidate["path"]) for path in row["paths"])
                    yield Example(name, number, None, candidate["scores"], right, row["present"], True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("exam", type=Path)
    parser.add_argument("replies", type=Path)
    args = parser.parse_args()
    exam = Exam(args.exam, args.replies)
    fitted = {"models": json.loads((args.replies / "models.json").read_text())}
    for name, recipe in RECIPES.items():
        found = list(examples(exam, name == "guide"))
        curve = Curve.of(found, cross_validated(found, recipe), "advice")
        bars = {level: curve.bar(precision) for level, precision in zip(LEVELS, recipe.precisions, strict=True)}
        wanted = sum(row["kind"] == name and row["present"] for row, _ in exam.rows("advice"))
        for level, bar in bars.items():
            print(f"{name}, cross-validated, {level} ({bar}): {curve.at(bar, wanted)}")
        fitted[name] = asdict(fit(found, recipe)) | bars
    Path(__file__).with_name("advice.json").write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
