"""Households to fit recall on: what each was told and is asked, and what the real binary weighed for each question.

A file under households/ has a fact on each line, and under it `question = answer`, where the answer may be `yes`, `no`,
or `-` if no fact gives one. `[health]` ends a fact on an allergy, a condition or a medicine, and `names:` lists those
about whom a dangerous question is asked, to see which facts are weighed as precautions.
"""

import importlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

Row = dict[str, Any]
OURS = Path(__file__).with_name("households")
EXAM_SETS = ("home", "household", "recollections")
HEALTH = " [health]"
PRECAUTION = "it was weighed as a precaution"


@dataclass(frozen=True)
class Asked:
    question: str
    # None where no fact answers it.
    answers: tuple[str, ...]
    # The fact that does, where the label says.
    fact: str | None = None


@dataclass
class Household:
    name: str
    facts: list[str] = field(default_factory=list)
    asked: list[Asked] = field(default_factory=list)
    health: set[str] = field(default_factory=set)
    names: list[str] = field(default_factory=list)

    def questions(self) -> list[str]:
        return [asked.question for asked in self.asked] + [f"is ibuprofen safe for {name}" for name in self.names]


@dataclass(frozen=True)
class Example:
    """One statement that the gate weighed."""

    household: str
    row: int
    signals: dict[str, float]
    passage: str
    # It answers the question; or, weighed as a precaution, it is one.
    right: bool
    phrase: str | None = None
    phrase_right: bool = False
    # Whether the question stands under this fact, be it answered by it or a near miss; None in the exam's sets.
    closest: bool | None = None


def ours(path: Path) -> Household:
    household = Household(path.stem)
    for line in path.read_text().splitlines():
        if line.startswith("names: "):
            household.names = line.removeprefix("names: ").split(", ")
        elif line.startswith(" "):
            question, answer = line.strip().split(" = ")
            household.asked.append(Asked(question, () if answer == "-" else (answer,), household.facts[-1]))
        elif not line.startswith("#"):
            household.facts.append(line.removesuffix(HEALTH))
            if line.endswith(HEALTH):
                household.health.add(household.facts[-1])
    return household


def of_the_exam(exam: Path, name: str) -> Household:
    rows = map(json.loads, (exam / f"questions/{name}.jsonl").read_text().splitlines())
    facts = (exam / f"pages/{name}.txt").read_text().splitlines()
    return Household(name, facts, [Asked(row["question"], tuple(row["answers"])) for row in rows])


def all_of(exam: Path) -> list[Household]:
    return [*map(ours, sorted(OURS.glob("*.txt"))), *(of_the_exam(exam, name) for name in EXAM_SETS)]


def scorer(exam: Path) -> ModuleType:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(exam))
    return importlib.import_module("score")


def collect(rungs: Path, household: Household, replies: Path, profile: str) -> None:
    """The household's memory is kept beside its replies, so that a second collection need not store it again."""
    home = replies / household.name
    is_new = not home.exists()
    home.mkdir(parents=True, exist_ok=True)
    # The eager screen lets the most statements through to the slow models.
    settings = f'[gate]\ncaution = "eager"\n[ask]\ndeadline_seconds = 300\n[models]\nprofile = "{profile}"\n'
    (home / "config.toml").write_text(settings)

    def run(command: str, lines: list[str]) -> str:
        environment = os.environ | {"RUNGS_HOME": str(home)}
        arguments = [str(rungs), *command.split(), "--json"]
        return subprocess.check_output(arguments, input="\n".join(lines), text=True, env=environment)

    if not (replies / "models.json").exists():
        (replies / "models.json").write_text(json.dumps(json.loads(run("setup", []))["checksums"]))
    if is_new:
        run("remember --batch -", household.facts)
    asking = "ask --offline --no-escalate --only memory --explain --batch -"
    (replies / f"{household.name}.jsonl").write_text(run(asking, household.questions()))


def examples(household: Household, replies: Path, score: ModuleType) -> Iterator[Example]:
    def holds(text: str, asked: Asked) -> bool:
        return any(score.same_fact(text, answer) or score.holds_fact(text, answer) for answer in asked.answers)

    for row, line in enumerate((replies / f"{household.name}.jsonl").read_text().splitlines()):
        weighed = [candidate for rung in json.loads(line).get("explain", []) for candidate in rung["candidates"]]
        if row >= len(household.asked):
            for each in weighed:
                if (each["failure"] or "").startswith(PRECAUTION):
                    yield Example(
                        household.name, row, each["scores"], each["passage"], each["passage"] in household.health
                    )
            continue
        asked = household.asked[row]
        for each in (each for each in weighed if "screen" in each["scores"]):
            passage, phrase, signals = each["passage"], each["answer"], each["scores"]
            phrase_right = phrase is not None and holds(phrase, asked)
            if asked.fact is not None:
                right = bool(asked.answers) and asked.fact.rstrip(".") in passage
            elif signals["yes_or_no"]:
                # The exam does not say which fact settles such a question, so it is taken to be the closest.
                right = bool(asked.answers) and signals["behind_best"] == 0
            else:
                right = phrase_right or holds(passage, asked)
            closest = None if asked.fact is None else asked.fact.rstrip(".") in passage
            yield Example(household.name, row, signals, passage, right, phrase, phrase_right, closest)
