#!/usr/bin/env python3
"""Speak questions with Piper and hear them with Whisper, to get them as a voice assistant passes them on.

    mishear.py QUESTIONS WHISPER > heard.tsv

QUESTIONS has lines of `question => pattern`. WHISPER is a model in CTranslate2's format, as Home Assistant runs it;
tests/neighbours/install makes one of openai/whisper-tiny, and a Python with the packages that this needs. Each line of
the output has the question, what was heard and the pattern. The voices take turns, and speak alike on every run.
"""

import argparse
import io
import wave
from itertools import cycle
from pathlib import Path

from faster_whisper import WhisperModel
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

VOICES = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "en/en_US/john/medium/en_US-john-medium.onnx",
    "en/en_GB/cori/high/en_GB-cori-high.onnx",
)
WITHOUT_CHANCE = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0)


def load_voice(name: str) -> PiperVoice:
    graph, config = (hf_hub_download("rhasspy/piper-voices", file) for file in (name, f"{name}.json"))
    return PiperVoice.load(graph, config)


def speak(voice: PiperVoice, text: str) -> io.BytesIO:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        voice.synthesize_wav(text, file, WITHOUT_CHANCE)
    sound.seek(0)
    return sound


def hear(whisper: WhisperModel, sound: io.BytesIO) -> str:
    segments, _ = whisper.transcribe(sound, language="en", beam_size=1, temperature=0.0)
    return " ".join(segment.text.strip() for segment in segments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", type=Path)
    parser.add_argument("whisper")
    arguments = parser.parse_args()

    lines = [line for line in arguments.questions.read_text().splitlines() if line.strip() and line[0] != "#"]
    whisper = WhisperModel(arguments.whisper, device="cpu", compute_type="int8", cpu_threads=1)
    for line, voice in zip(lines, cycle(map(load_voice, VOICES))):
        question, pattern = (part.strip() for part in line.split("=>", 1))
        print(question, hear(whisper, speak(voice, question)), pattern, sep="\t", flush=True)


if __name__ == "__main__":
    main()
