#!/usr/bin/env python3
"""Fit the confidence in a part of a manual, and report how it does on questions and manuals that it was not fitted on.

    manuals.py collect RUNGS EXAM REPLIES        saves every signal; about five minutes
    manuals.py fit EXAM REPLIES [--write calibration/manuals.json]

It learns from the exam's `manuals`, the model-written manuals in manuals/, and three PDFs that Debian ships. The exam
asks several questions on one passage, so those stay together in every split.
"""

import argparse
import gzip
import importlib.util
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

OWN = Path(__file__).parent / "manuals"
EXAM = "exam"
# From the packages debian-faq, bzip2-doc and valgrind.
SHIPPED = {
    "debian-faq": "debian/FAQ/debian-faq.en.pdf.gz",
    "bzip2": "bzip2/manual.pdf.gz",
    "valgrind": "valgrind/valgrind_manual.pdf.gz",
}
SIGNALS = [
    "rank",
    "behind_best",
    "heading_likeness",
    "heading_asked",
    "answer_likeness",
    "answer_rank",
    "importance_in_answer",
    "buried",
]
# The inverse of the penalty on standardised weights.
FREEDOM = 0.05
BARS = {"strict": 0.74, "balanced": 0.7, "eager": 0.55}

Json = dict[str, Any]
Floats = NDArray[np.float64]


@dataclass
class Question:
    manual: str
    text: str
    # Questions with one answer share it.
    group: str
    answerable: bool
    is_right: Callable[[str], bool]


@dataclass
class Example:
    question: Question
    signals: list[float]
    right: bool
    # It lacked nothing but confidence.
    eligible: bool


def holds_any(phrases: list[str], answer: str) -> bool:
    return any(phrase.lower() in answer.lower() for phrase in phrases)


def shares_any(score: Any, passages: list[str], answer: str) -> bool:
    return any(score.shares_passage(answer, passage) for passage in passages)


def questions(exam: Path) -> Iterator[Question]:
    spec = importlib.util.spec_from_file_location("score", exam / "score.py")
    assert spec and spec.loader
    score = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(score)
    for row in map(json.loads, (exam / "questions/manuals.jsonl").read_text().splitlines()):
        group = "".join(row["passages"])[:60] or row["question"]
        yield Question(EXAM, row["question"], group, row["present"], partial(shares_any, score, row["passages"]))
    manual = ""
    for line in (OWN / "questions.txt").read_text().splitlines():
        if line.startswith("["):
            manual = line.strip("[]")
        elif line and not line.startswith("#"):
            text, _, right = line.partition(" =")
            phrases = [phrase.strip() for phrase in right.split("|") if phrase.strip()]
            yield Question(manual, text, text, bool(phrases), partial(holds_any, phrases))


def by_manual(exam: Path) -> dict[str, list[Question]]:
    found: dict[str, list[Question]] = {}
    for question in questions(exam):
        found.setdefault(question.manual, []).append(question)
    return found


def collect(rungs: str, exam: Path, replies: Path, packages: Path) -> None:
    replies.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.toml").write_text("[ask]\ndeadline_seconds = 300\n")
        environment = os.environ | {"RUNGS_HOME": home}

        def run(arguments: list[str], given: str = "") -> str:
            command = [rungs, *arguments, "--json"]
            return subprocess.check_output(command, input=given, text=True, env=environment)

        (replies / "models.json").write_text(json.dumps(json.loads(run(["setup"]))["checksums"]))
        for manual, asked in by_manual(exam).items():
            file = exam / "documents" if manual == EXAM else OWN / f"{manual}.md"
            if manual in SHIPPED:
                file = Path(home, f"{manual}.pdf")
                file.write_bytes(gzip.decompress((packages / SHIPPED[manual]).read_bytes()))
                subprocess.run([rungs, "library", "index", "--documents", file], check=True, env=environment)
            ask = ["ask", "--no-escalate", "--only", "documents", "--documents", str(file), "--explain", "--batch", "-"]
            (replies / f"{manual}.jsonl").write_text(run(ask, "".join(f"{question.text}\n" for question in asked)))


def examples(asked: dict[str, list[Question]], replies: Path) -> Iterator[Example]:
    for manual, own in asked.items():
        for question, line in zip(own, (replies / f"{manual}.jsonl").read_text().splitlines(), strict=True):
            candidates: list[Json] = [c for step in json.loads(line).get("explain", []) for c in step["candidates"]]
            for candidate in (c for c in candidates if SIGNALS[-1] in c["scores"]):
                failure = candidate["failure"] or "confidence"
                eligible = failure.startswith(("confidence", "a better source"))
                signals = [candidate["scores"][name] for name in SIGNALS]
                yield Example(question, signals, question.is_right(candidate["answer"]), eligible)


def fit(train: list[Example]) -> tuple[float, Floats]:
    x = np.array([example.signals for example in train])
    mean, spread = x.mean(axis=0), np.maximum(x.std(axis=0), 0.1)
    model = LogisticRegression(C=FREEDOM, max_iter=1000).fit((x - mean) / spread, [e.right for e in train])
    weights = model.coef_[0] / spread
    return float(model.intercept_[0] - weights @ mean), weights


def judged(train: list[Example], test: list[Example]) -> list[tuple[float, Example]]:
    bias, weights = fit(train)
    return [(float(1 / (1 + np.exp(-bias - weights @ np.array(e.signals)))), e) for e in test if e.eligible]


def report(name: str, confidences: list[tuple[float, Example]], asked: list[Question]) -> None:
    best = {id(e.question): (confidence, e) for confidence, e in sorted(confidences, key=lambda pair: pair[0])}
    for level, bar in BARS.items():
        given = [e.right for confidence, e in best.values() if confidence >= bar]
        precision, coverage = sum(given) / max(len(given), 1), sum(given) / sum(q.answerable for q in asked)
        print(f"{name}, {level}: precision {precision:.2f}, coverage {coverage:.2f}")


def fit_and_report(exam: Path, replies: Path, write: Path | None) -> None:
    asked = by_manual(exam)
    every = list(examples(asked, replies))
    crossed = []
    for train, test in GroupKFold(10).split(every, groups=[e.question.group for e in every]):
        crossed += judged([every[at] for at in train], [every[at] for at in test])
    report("the exam, cross-validated", [pair for pair in crossed if pair[1].question.manual == EXAM], asked[EXAM])

    def unseen(manual: str) -> list[tuple[float, Example]]:
        return judged(*([e for e in every if (e.question.manual == manual) == held] for held in (False, True)))

    own = [manual for manual in asked if manual != EXAM and manual not in SHIPPED]
    for name, manuals in (("the exam", [EXAM]), ("our manuals", own), ("Debian's PDFs", list(SHIPPED))):
        confidences = [pair for manual in manuals for pair in unseen(manual)]
        report(f"{name}, each left out", confidences, [question for manual in manuals for question in asked[manual]])
    if write:
        bias, weights = fit(every)
        named = {name: round(float(weight), 4) for name, weight in zip(SIGNALS, weights, strict=True)}
        models = json.loads((replies / "models.json").read_text())
        fitted = {"models": models, "part": {"bias": round(bias, 4), "weights": named} | BARS}
        write.write_text(json.dumps(fitted, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    collecting, fitting = commands.add_parser("collect"), commands.add_parser("fit")
    collecting.add_argument("rungs")
    collecting.add_argument("--packages", type=Path, default=Path("/usr/share/doc"), help="where Debian's PDFs lie")
    for command in (collecting, fitting):
        command.add_argument("exam", type=Path)
        command.add_argument("replies", type=Path)
    fitting.add_argument("--write", type=Path)
    args = parser.parse_args()
    if args.command == "collect":
        collect(args.rungs, args.exam, args.replies, args.packages)
    else:
        fit_and_report(args.exam, args.replies, args.write)


if __name__ == "__main__":
    main()
