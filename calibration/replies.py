"""The replies that collect.sh saved, as examples marked right or wrong by the exam's own scorer."""

import importlib
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]
OWN = ("everyday", "explaining", "advice")
# The failures that a higher confidence would have overcome.
FOR_WANT_OF_CONFIDENCE = ("confidence is", "it passed", "a better source", "it neither supports")


@dataclass(frozen=True)
class Example:
    """One candidate that the gate weighed."""

    exam_set: str
    row: int
    answer: str | None
    signals: dict[str, float]
    right: bool
    # Whether the question could be answered at all: its page is in the archive, or its claim is supported.
    answerable: bool
    # Whether it met every check but that of confidence.
    eligible: bool


class Exam:
    def __init__(self, exam: Path, replies: Path) -> None:
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(exam))
        self.scorer = importlib.import_module("score")
        self.exam, self.replies = exam, replies

    def rows(self, name: str) -> list[tuple[Row, Row]]:
        """Each question with its reply. A collection that was cut short gives fewer."""
        questions = own(name) if name in OWN else map(json.loads, lines(self.exam / f"questions/{name}.jsonl"))
        return list(zip(questions, map(json.loads, lines(self.replies / f"{name}.jsonl")), strict=False))

    def answerable(self, name: str) -> list[int]:
        return [number for number, (row, _) in enumerate(self.rows(name)) if is_answerable(row)]

    def examples(self, names: tuple[str, ...], needed_signal: str) -> list[Example]:
        return [example for name in names for example in self.weighed(name) if needed_signal in example.signals]

    def weighed(self, name: str) -> Iterator[Example]:
        for number, (row, reply) in enumerate(self.rows(name)):
            for candidate in (c for rung in reply.get("explain", []) for c in rung["candidates"]):
                answer, failure = candidate["answer"], candidate["failure"]
                if name == "claims":
                    right = row["supported"]
                else:
                    right = answer is not None and self.is_right(name, row, answer)
                is_eligible = failure is None or failure.startswith(FOR_WANT_OF_CONFIDENCE)
                is_eligible = is_eligible and candidate["confidence"] is not None
                yield Example(name, number, answer, candidate["scores"], right, is_answerable(row), is_eligible)

    def is_right(self, name: str, row: Row, answer: str) -> bool:
        if "words" in row:
            return bool(re.search(row["words"], answer, re.I))
        return bool(self.scorer.is_right(name, row, {"answer": answer, "citations": [{"quote": answer}]}))


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text().split("\n") if line]


def own(name: str) -> Iterator[Row]:
    """Our own questions. Nobody has checked which of them the archive can answer, so all count as answerable."""
    for line in lines(Path(__file__).with_name(f"{name}.txt")):
        if not line.startswith("#"):
            question, answers = line.split(" = ")
            row: Row = {"question": question, "present": True}
            if name == "advice":
                kind, numbers = answers.split(" ", 1)
                yield row | {"kind": kind, "paths": numbers.split(" | "), "present": numbers != "none"}
            else:
                yield row | ({"answers": answers.split(" | ")} if name == "everyday" else {"words": answers})


def is_answerable(row: Row) -> bool:
    return bool(row.get("present", row.get("supported")))
