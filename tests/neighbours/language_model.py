"""Rung 1, `doctor` and `rungs-assistant` with a real llama.cpp server. The model's words are not judged."""

import asyncio
import contextlib
import json
import pathlib
import subprocess
import time
import urllib.error
import urllib.request

from ha_boot import home_assistant
from harness import ARCHIVES, HOME, PATIENT, RUNGS, expect, serving
from home import URL, Home, Lamp
from homeassistant.components import light
from neighbour import running

SETTINGS = PATIENT + 'assistant = true\n[language_model]\nurl = "http://127.0.0.1:8080"\nmodel = "smollm2"\n'
SETTINGS += "timeout_seconds = 300\n"
WITH_TOOLS = f"--chat-template-file {pathlib.Path(__file__).resolve().with_name('tools.jinja')}"


@contextlib.contextmanager
def llama(flags=""):
    with running(8080, f"llama-server --model smollm2.gguf --port 8080 --threads 1 --parallel 1 --temp 0 {flags}"):
        while is_loading():
            time.sleep(0.2)
        yield


def is_loading():
    try:
        urllib.request.urlopen("http://127.0.0.1:8080/health").close()
    except urllib.error.HTTPError as error:
        return error.code == 503
    return False


def output_of(*arguments):
    return json.loads(subprocess.run([RUNGS, *arguments, "--json"], stdout=subprocess.PIPE).stdout)


def rung_1(question):
    reply = output_of("ask", "--no-escalate", question)
    assert reply["status"] == "unknown", "the sample cannot prove this, whatever the model knows"
    [step] = [step for step in reply["trail"] if step["rung"] == 1]
    return f"{step['detail']}, in {step['ms']} ms"


def diagnosis():
    [finding] = [finding for finding in output_of("doctor")["findings"] if finding["part"] == "language_model"]
    return f"{finding['state']}: {finding['detail']}"


async def main():
    async with home_assistant(8123, ["conversation", "assist_pipeline", "light"]) as (hass, _):
        home = Home(hass)
        await hass.data[light.DATA_COMPONENT].async_add_entities([Lamp()])
        with llama():
            agents = [await home.ollama("rungs-assistant:latest"), await home.openai(URL, "rungs-assistant")]
            for agent in agents:
                await home.talk(agent, ("Good morning",), ("what is the capital of Australia", "Canberra", "Wikipedia"))
            assert (HOME / "server.log").read_text().count("language model") == 0
        with llama(WITH_TOOLS):
            for agent, state in zip(agents, ["on", "off"], strict=True):
                await home.talk(agent, (f"Turn {state} the kitchen light",))
                assert hass.states.get("light.kitchen_light").state == state
        with llama("--ctx-size 256"):
            await home.talk(agents[0], ("Good morning", "isn't answering"))
            expect((HOME / "server.log").read_text(), "has room for 256 tokens", "--ctx-size")


(HOME / "config.toml").write_text(SETTINGS)
with llama():
    for question in ["how do I bake sourdough bread", "what are the names of the planets"]:
        expect(rung_1(question), "suggested")
    expect(diagnosis(), "warning", "did not call a tool")
with serving(SETTINGS, "--wyoming", "127.0.0.1:10800", "--zim", ARCHIVES):
    asyncio.run(main())
