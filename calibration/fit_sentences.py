#!/usr/bin/env python3
"""Fit the classifier of sources' sentences, and write sentences.json.

    fit_sentences.py EXAM

It prints, with whole sections held out in turn, the shares that each head misses and mistakes at several bars.
Sentences of the exam's Wikipedia stand in for ordinary prose.
"""

import argparse
import json
import lzma
import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

HERE = Path(__file__).resolve().parent
PROGRAM = ["cargo", "run", "-q", "--release", "--features", "internals", "--example", "utterance_features", "--"]
# How much of the two vectors each head sees. Every quote is checked for `addressed`, so it has only the first.
WIDTHS = {"warning": 768, "safe": 768, "addressed": 384}
# What a word counts for, beside a unit vector, and the least weight that is worth keeping.
WORD, LEAST_WEIGHT = 0.2, 0.05
FROM_WIKIPEDIA = 2000
BARS = (0.2, 0.3, 0.4, 0.6, 0.8)


def labelled() -> Iterator[tuple[str, str, int]]:
    """Each sentence with its label and the number of its section."""
    label, section = "", 0
    for line in (HERE / "sentences.txt").read_text().splitlines():
        if line.startswith("["):
            label, section = line.strip("[]"), section + 1
        elif line and not line.startswith("#"):
            yield line, label, section


def encyclopedic(exam: Path) -> Iterator[tuple[str, str, int]]:
    choose = random.Random(0)
    with lzma.open(exam / "pages/wikipedia-pool.jsonl.xz", "rt") as lines:
        for number, line in zip(range(FROM_WIKIPEDIA), lines, strict=False):
            if paragraphs := [text for text in json.loads(line)["paragraphs"] if len(text) > 100]:
                sentences = re.split(r"(?<=[a-z]\.) (?=[A-Z])", choose.choice(paragraphs))
                yield " ".join(choose.choice(sentences).split()), "neutral", -number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("exam", type=Path)
    parser.add_argument("--program", help="utterance_features, if it is built already")
    arguments = parser.parse_args()
    sentences, labels, sections = zip(*labelled(), *encyclopedic(arguments.exam), strict=True)
    command = [*([arguments.program] if arguments.program else PROGRAM), "vectors"]
    output = subprocess.run(command, input="\n".join(sentences), text=True, stdout=subprocess.PIPE, check=True).stdout
    about, *rows = map(json.loads, output.splitlines())
    vocabulary = CountVectorizer(binary=True, min_df=3, token_pattern="[a-z]+")
    words = vocabulary.fit_transform(sentences) * WORD

    fitted: dict[str, object] = {"models": about["models"]}
    print(f"{'missed, mistaken':18}", *(f"{bar:>12}" for bar in BARS))
    for name, width in WIDTHS.items():
        x, holds = hstack([np.array(rows)[:, :width], words]).tocsr(), np.array(labels) == name
        model = LogisticRegression(C=20, class_weight={True: 2, False: 1}, max_iter=1000)
        scores = cross_val_predict(model, x, holds, groups=sections, cv=GroupKFold(5), method="predict_proba")[:, 1]
        for others, of in ((~holds, name), (np.array(sections) <= 0, "  in Wikipedia")):
            print(f"{of:18}", *(f"{np.mean(scores[holds] < b):6.3f}{np.mean(scores[others] >= b):6.3f}" for b in BARS))
        weights = model.fit(x, holds).coef_[0]
        of_words = zip(vocabulary.get_feature_names_out(), (weights[width:] * WORD).round(2).tolist(), strict=True)
        fitted[name] = {
            "bias": round(model.intercept_[0], 3),
            "vector": weights[:width].round(2).tolist(),
            "words": {word: weight for word, weight in of_words if abs(weight) >= LEAST_WEIGHT},
        }
    (HERE / "sentences.json").write_text(json.dumps(fitted, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
