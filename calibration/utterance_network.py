"""The classifier's network: one hidden layer over the vectors and n-grams, and every judgement read from it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit, softmax
from utterance_examples import FLAGS, PURPOSES, SMALL_TALK, Example, Features, Floats

OUTPUTS = PURPOSES + SMALL_TALK + FLAGS
CHOICES = (slice(0, len(PURPOSES)), slice(len(PURPOSES), len(PURPOSES + SMALL_TALK)))
# The English vector comes first, then the multilingual one.
ENGLISH_WIDTH = 384


@dataclass(frozen=True)
class Recipe:
    hidden: int = 256
    # The n-grams pass through this many numbers, which keeps their table small.
    ngram_width: int = 32
    epochs: int = 24
    batch: int = 128
    rate: float = 0.008
    decay: float = 0.15
    # A unit vector's parts are small, and would learn more slowly than the n-grams.
    vector_gain: float = 3.0
    vector_dropout: float = 0.25
    ngram_dropout: float = 0.4
    dropout: float = 0.5
    # The share of examples that are shown with no n-grams, so that the vectors learn to do without them.
    without_ngrams: float = 0.2
    # The share of examples that are shown without the multilingual vector, whose model may be missing.
    english_only: float = 0.15
    smoothing: float = 0.02
    seed: int = 0


def targets(examples: list[Example]) -> tuple[Floats, Floats]:
    """What each output should be, and how much that counts: nothing where it is not known."""
    wanted, weights = np.zeros((2, len(examples), len(OUTPUTS)), np.float32)
    for row, example in enumerate(examples):
        for choice, label in zip(CHOICES, (example.purpose, example.small_talk), strict=True):
            if label:
                wanted[row, OUTPUTS.index(label)], weights[row, choice] = 1, example.weight
        for flag, holds in example.flags.items():
            wanted[row, OUTPUTS.index(flag)], weights[row, OUTPUTS.index(flag)] = holds, example.weight
    return wanted, weights


def probabilities(logits: Floats) -> Floats:
    result: Floats = expit(logits)
    for choice in CHOICES:
        result[:, choice] = softmax(logits[:, choice], axis=1)
    return result


class Network:
    def __init__(self, features: Features, examples: list[Example], recipe: Recipe) -> None:
        random = np.random.default_rng(recipe.seed)
        width = features.vectors.shape[1] + recipe.ngram_width

        def noise(scale: float, *shape: int) -> Floats:
            return scale * random.standard_normal(shape, np.float32)

        self.tensors = {
            "ngrams": noise(0.0, features.ngrams.shape[1], recipe.ngram_width),
            "hidden": noise(0.2, width, recipe.hidden),
            "hidden_bias": noise(0.0, 1, recipe.hidden),
            "output": noise(0.1, recipe.hidden, len(OUTPUTS)),
            "output_bias": noise(0.0, 1, len(OUTPUTS)),
        }
        self.train(features, examples, recipe, random)
        self.tensors["hidden"][: features.vectors.shape[1]] *= recipe.vector_gain

    def train(self, features: Features, examples: list[Example], recipe: Recipe, random: np.random.Generator) -> None:
        """AdamW, with a rate that falls to nothing."""
        wanted, weights = targets(examples)
        wanted[:, CHOICES[0]] += recipe.smoothing * (1 / len(PURPOSES) - wanted[:, CHOICES[0]])
        count = len(examples) // recipe.batch
        batches = [
            part for _ in range(recipe.epochs) for part in np.array_split(random.permutation(len(examples)), count)
        ]
        moments = {name: np.zeros((2, *tensor.shape), np.float32) for name, tensor in self.tensors.items()}
        for step, batch in enumerate(batches, 1):
            rate = recipe.rate * min(step / 50, 1 - step / len(batches))
            for name, gradient in self.gradients(
                features[batch], wanted[batch], weights[batch], recipe, random
            ).items():
                mean, square = moments[name]
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                self.tensors[name] *= 1 - rate * recipe.decay
                self.tensors[name] -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-4)

    def gradients(
        self, features: Features, wanted: Floats, weights: Floats, recipe: Recipe, random: np.random.Generator
    ) -> dict[str, Floats]:
        def kept(dropped: float, shape: tuple[int, ...]) -> Floats:
            return np.divide(random.random(shape, np.float32) >= dropped, 1 - dropped, dtype=np.float32)

        ngrams = features.ngrams
        vectors = features.vectors * recipe.vector_gain * kept(recipe.vector_dropout, features.vectors.shape)
        vectors[random.random(len(vectors)) < recipe.english_only, ENGLISH_WIDTH:] = 0
        ngrams.data *= kept(recipe.ngram_dropout, ngrams.data.shape)
        ngrams.data *= np.repeat(random.random(len(vectors)) >= recipe.without_ngrams, np.diff(ngrams.indptr))
        inputs = np.hstack([vectors, ngrams @ self.tensors["ngrams"]])
        sums = inputs @ self.tensors["hidden"] + self.tensors["hidden_bias"]
        passes = (sums > 0) * kept(recipe.dropout, sums.shape)
        hidden = sums * passes
        errors = (probabilities(hidden @ self.tensors["output"] + self.tensors["output_bias"]) - wanted) * weights
        errors /= len(errors)
        back = errors @ self.tensors["output"].T * passes
        return {
            "ngrams": ngrams.T @ (back @ self.tensors["hidden"][vectors.shape[1] :].T),
            "hidden": inputs.T @ back,
            "hidden_bias": back.sum(0, keepdims=True),
            "output": hidden.T @ errors,
            "output_bias": errors.sum(0, keepdims=True),
        }

    def scores(self, features: Features) -> dict[str, Floats]:
        inputs = np.hstack([features.vectors, features.ngrams @ self.tensors["ngrams"]])
        hidden = np.maximum(inputs @ self.tensors["hidden"] + self.tensors["hidden_bias"], 0)
        logits = hidden @ self.tensors["output"] + self.tensors["output_bias"]
        return dict(zip(OUTPUTS, probabilities(logits).T, strict=True))

    def write(self, path: Path, about: dict[str, Any]) -> None:
        """As safetensors, a byte for each weight. `about` and the scale of each tensor go in the metadata."""
        header: dict[str, Any] = {}
        scales, data = {}, b""
        for name, tensor in self.tensors.items():
            scales[name] = float(np.abs(tensor).max() / 127)
            offsets = [len(data), len(data) + tensor.size]
            header[name] = {"dtype": "I8", "shape": tensor.shape, "data_offsets": offsets}
            data += np.round(tensor / scales[name]).astype(np.int8).tobytes()
        header["__metadata__"] = {"about": json.dumps(about | {"outputs": OUTPUTS, "scales": scales})}
        encoded = json.dumps(header).encode()
        path.write_bytes(len(encoded).to_bytes(8, "little") + encoded + data)
