"""A real Home Assistant asks over each protocol, then lives two days with `rungs-assistant` and a scripted model."""

import asyncio
import glob
import json

from aiohttp import web
from ha_boot import home_assistant
from harness import ARCHIVES, PATIENT, eventually, rungs, serving
from home import URL, Home, Lamp
from homeassistant.components import light

SETTINGS = PATIENT + 'assistant = true\n[language_model]\nurl = "http://127.0.0.1:11434"\nmodel = "scripted"\n'
SETTINGS += "timeout_seconds = 300\n"
[FAKETIME] = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")


async def scripted_model(request):
    """Switches lights, greets with what its letter says, and lies about everything else."""
    body = await request.json()
    first, last = body["messages"][0], body["messages"][-1]
    if last["role"] == "tool":
        assert last["tool_call_id"] == body["messages"][-2]["tool_calls"][0]["id"]
        message = {"content": "Done."}
    elif last["content"].startswith("Turn"):
        wanted = "HassTurn" + last["content"].split()[1].title()
        [name] = [tool["function"]["name"] for tool in body["tools"] if tool["function"]["name"].endswith(wanted)]
        call = {"name": name, "arguments": json.dumps({"name": "Kitchen light"})}
        message = {"content": None, "tool_calls": [{"id": "call_1", "type": "function", "function": call}]}
    elif "allotment" in last["content"]:
        message = {"content": "That sounds like a good day."}
    elif "Good morning" in last["content"]:
        letters = [part for part in first["content"].split("## ") if part.startswith("Letter of 2026-03-02")]
        message = {"content": "How are the leeks?" if any("leeks" in letter for letter in letters) else "Who are you?"}
    else:
        message = {"content": "The capital of Australia is Sydney."}
    return web.json_response({"choices": [{"message": {"role": "assistant", **message}}]})


def serving_at(time):
    clock = ["env", "TZ=UTC", f"LD_PRELOAD={FAKETIME}", f"FAKETIME=@{time}", "FAKETIME_DONT_FAKE_MONOTONIC=1"]
    return serving(SETTINGS, "--wyoming", "127.0.0.1:10800", "--zim", ARCHIVES, through=clock)


async def three_protocols(home):
    for agent in [await home.wyoming(), await home.ollama("rungs:latest"), await home.openai(URL, "rungs")]:
        await home.talk(
            agent,
            ("what is the capital of Australia", "Canberra", "Wikipedia"),
            ("how do you know", "Canberra", "dated"),
            ("turn on the porch light", "can't control devices"),
        )
    assert rungs("inbox") == []


async def first_day(home):
    agents = [
        await home.ollama("rungs-assistant:latest"),
        await home.openai("http://localhost:8470", "rungs-assistant"),
    ]
    for agent, state in zip(agents, ["on", "off"], strict=True):
        await home.talk(
            agent,
            (f"Turn {state} the kitchen light", "Done."),
            ("what is the capital of Australia", "Canberra", "Wikipedia"),
        )
        assert home.hass.states.get("light.kitchen_light").state == state
    await home.talk(agents[0], ("I planted leeks at the allotment", "good day"))
    return agents[0]


def letters():
    return [moment for moment in rungs("memory", "timeline") if moment["kind"] == "letter"]


async def main():
    model = web.Application()
    model.router.add_post("/v1/chat/completions", scripted_model)
    runner = web.AppRunner(model)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 11434).start()

    async with home_assistant(8123, ["conversation", "assist_pipeline", "light"]) as (hass, _):
        home = Home(hass)
        await hass.data[light.DATA_COMPONENT].async_add_entities([Lamp()])
        with serving_at("2026-03-02 19:00:00"):
            await three_protocols(home)
            assistant = await first_day(home)
        with serving_at("2026-03-02 20:00:00"):
            await eventually("a letter for each of three conversations", lambda: len(letters()) == 3)
        with serving_at("2026-03-03 08:00:00"):
            await home.talk(
                assistant,
                ("Good morning", "How are the leeks?"),
                ("What did we talk about yesterday?", "This was said yesterday", "leeks"),
            )
            await runner.cleanup()
            await home.talk(
                assistant, ("Tell me a joke", "isn't answering"), ("what is the capital of Australia", "Canberra")
            )
    assert rungs("inbox") == []


asyncio.run(main())
