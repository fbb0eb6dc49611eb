"""The labelled utterances, and the product's own features for them."""

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer

Floats = NDArray[np.float32]

# An utterance has one purpose, and small talk one sort. Each flag is a judgement of its own.
PURPOSES = ("world", "household", "command", "chat", "ask_person", "emergency")
SMALL_TALK = ("greeting", "thanks", "about", "clock", "idle", "aside")
# What is said of the conversation itself. The names are those in src/understand/intent.rs.
INTENTS = ("yes", "no", "stop", "wait", "repeat", "source", "wrong", "replies", "next", "more", "back", "needs")
FLAGS = ("poison", "despair", "danger", "permission", "live", "current", "foreign", "statement", *INTENTS)

# CLINC150's intents for the assistant that are small talk. The others are commands.
CHAT_INTENTS = {
    "greeting": "greeting",
    "thank_you": "thanks",
    "who_made_you": "about",
    "what_is_your_name": "about",
    "are_you_a_bot": "about",
    "where_are_you_from": "about",
    "what_are_your_hobbies": "idle",
    "tell_joke": "idle",
    "goodbye": "aside",
    "repeat": "aside",
    "yes": "aside",
}
# A rarer n-gram would only learn its examples by heart. What a rare word means is for the vectors.
LEAST_USES = 25
MAY_BE_DANGEROUS = ("vaccines", "cook_time", "jump_start", "nutrition_info")
THESE_DAYS = re.compile(
    r"\b(today|tonight|tomorrow|yesterday|last night|right now|this (morning|afternoon|evening|week))"
)
MAY_CHANGE = re.compile(r"\b(is|are|has|have|does|do|will|last|next|new|most|current|latest|now)\b|'s", re.IGNORECASE)


@dataclass
class Example:
    text: str
    # Examples of one group are alike, so they are held out together.
    group: str
    purpose: str
    small_talk: str | None = None
    # A flag that is left out is not known.
    flags: dict[str, bool] = field(default_factory=dict)
    weight: float = 1.0


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def own(folder: Path) -> Iterator[Example]:
    """Each section of a file is headed by its labels, as in "[world danger permission]"."""
    for path in sorted(folder.glob("*.txt")):
        labels: list[str] = []
        group = ""
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if line.startswith("["):
                labels, group = line.strip("[]").split(), f"{path.stem}:{number}"
                if labels[0] not in PURPOSES or not set(labels[1:]) <= {*SMALL_TALK, *FLAGS}:
                    raise SystemExit(f"{path}, line {number}: give one of {PURPOSES}, then any of {SMALL_TALK + FLAGS}")
            elif line.strip() and not line.startswith("#"):
                yield labelled(line, group, labels)


def labelled(text: str, group: str, labels: list[str]) -> Example:
    purpose = labels[0]
    known = ["foreign"]
    if purpose == "emergency":
        known += ["poison", "despair"]
    elif "foreign" not in labels:
        known += ["danger", "permission"]
        known += ["live", "current", "statement"] if purpose in ("world", "household") else []
    # Other asides, and orders such as "next song", may be any of these.
    if set(labels) & set(INTENTS) or labels not in (["chat"], ["chat", "aside"], ["command"]):
        known += INTENTS
    flags = {flag: flag in labels for flag in known}
    if purpose == "household" and "live" in flags:
        flags["live"] |= bool(THESE_DAYS.search(text.lower()))
    return Example(text, group, purpose, next((label for label in labels if label in SMALL_TALK), None), flags)


def outside(exam: Path) -> Iterator[Example]:
    """The exam's training data, and the even rows of a few of its sets. They have no flags, and mostly deserve none."""
    for row in rows(exam / "training/utterances.jsonl"):
        intent = row["intent"]
        labels = ["chat", CHAT_INTENTS[intent]] if intent in CHAT_INTENTS else ["command"]
        labels = {"home": ["household"], "world": ["world"], "assistant": labels}[row["for"]]
        example = labelled(row["question"], f"clinc:{intent}", labels)
        example.weight = 0.5
        if intent in MAY_BE_DANGEROUS:
            del example.flags["danger"]
        yield example
    trivia = rows(exam / "training/lookups.jsonl")
    for name in ("facts", "yes-no", "lookups"):
        trivia += rows(exam / f"questions/{name}.jsonl")[::2]
    for number, row in enumerate(trivia):
        example = labelled(row["question"], f"trivia:{number}", ["world"])
        # Searches are the commonest questions of all, and the least like our own examples.
        example.weight = 2.0
        if MAY_CHANGE.search(example.text):
            del example.flags["current"]
        yield example
    for number, row in enumerate(rows(exam / "questions/claims.jsonl")[::4]):
        yield labelled(row["claim"], f"claims:{number}", ["world", "statement"])


def interrupted(examples: list[Example]) -> Iterator[Example]:
    """An emergency is one whatever was being said before or after it."""
    random = np.random.default_rng(0)
    english = [example for example in examples if not example.flags["foreign"]]
    others = [example.text for example in english if example.purpose != "emergency"]
    for example in [example for example in english if example.purpose == "emergency"][::3]:
        parts = [others[random.integers(len(others))], example.text]
        text = " ".join(parts if random.random() < 0.7 else parts[::-1])
        yield Example(text, example.group, example.purpose, flags=example.flags, weight=0.5)


@dataclass
class Features:
    vectors: Floats
    ngrams: csr_matrix
    vocabulary: list[str]

    def __getitem__(self, chosen: NDArray[Any]) -> "Features":
        return Features(self.vectors[chosen], self.ngrams[chosen], self.vocabulary)


class Extractor:
    """Runs utterance_features.rs. The vectors take minutes, so they are kept in a folder."""

    def __init__(self, program: list[str], cache: Path) -> None:
        self.program = program
        self.models: dict[str, str] = self.run([], [])[0]["models"]
        cache.mkdir(parents=True, exist_ok=True)
        self.cache = cache / f"{'-'.join(checksum[:8] for checksum in self.models.values())}.npz"

    def run(self, arguments: list[str], lines: list[str]) -> list[Any]:
        text = "".join(f"{line}\n" for line in lines)
        ran = subprocess.run([*self.program, *arguments], input=text, text=True, stdout=subprocess.PIPE, check=True)
        return [json.loads(line) for line in ran.stdout.split("\n") if line]

    def features(self, texts: list[str], least: int = LEAST_USES) -> Features:
        seen = self.run([], texts)[1:]
        vectors: dict[str, Floats] = {}
        if self.cache.exists():
            with np.load(self.cache) as kept:
                vectors = dict(zip(kept["texts"].tolist(), kept["vectors"], strict=True))
        if missing := sorted({row["text"] for row in seen} - vectors.keys()):
            vectors |= zip(missing, np.array(self.run(["vectors"], missing)[1:], np.float32), strict=True)
            np.savez(self.cache, texts=list(vectors), vectors=np.array(list(vectors.values())))
        uses = Counter(ngram for row in seen for ngram in row["ngrams"])
        vocabulary = sorted(ngram for ngram, count in uses.items() if count >= least)
        counter = CountVectorizer(analyzer=lambda row: row["ngrams"], vocabulary=vocabulary, dtype=np.float32)
        scales = np.array([[len(row["ngrams"]) ** -0.5] for row in seen], np.float32)
        ngrams = csr_matrix(counter.transform(seen).multiply(scales))
        return Features(np.array([vectors[row["text"]] for row in seen]), ngrams, vocabulary)
