"""Piper asks aloud. Home Assistant has Whisper hear it, Rungs answer and Piper reply, which Whisper hears."""

import asyncio
import io
import wave

from ha_boot import add_entry, home_assistant
from harness import ARCHIVES, PATIENT, expect, rungs, serving
from homeassistant.components import assist_pipeline, stt, tts
from homeassistant.core import Context
from neighbour import running

VOICE = "en_US-ljspeech-medium"
PIPER = f"python -m wyoming_piper --uri tcp://127.0.0.1:10200 --data-dir voices --voice {VOICE}"
PIPER += " --noise-scale 0 --noise-w-scale 0"
WHISPER = "python -m wyoming_faster_whisper --uri tcp://127.0.0.1:10300 --data-dir . --model ./whisper-tiny"
WHISPER += " --language en --compute-type int8 --beam-size 1 --cpu-threads 1 --local-files-only"
# What a satellite sends and plays.
MICROPHONE = stt.SpeechMetadata(
    "en",
    stt.AudioFormats.WAV,
    stt.AudioCodecs.PCM,
    stt.AudioBitRates.BITRATE_16,
    stt.AudioSampleRates.SAMPLERATE_16000,
    stt.AudioChannels.CHANNEL_MONO,
)
LOUDSPEAKER = {"preferred_format": "wav", "preferred_sample_rate": 16000, "preferred_sample_channels": 1}


async def samples_of(speech):
    sound = b"".join([chunk async for chunk in speech.async_stream_result()])
    with wave.open(io.BytesIO(sound)) as file:
        while chunk := file.readframes(1024):
            yield chunk


class Room:
    def __init__(self, hass, pipeline):
        self.hass, self.pipeline, self.conversation_id = hass, pipeline, None

    async def say(self, text, *in_the_reply):
        """Gives the reply as Whisper hears it, which is often not how a name is spelt."""
        question = tts.async_create_stream(self.hass, self.pipeline.tts_engine, "en_US", LOUDSPEAKER)
        question.async_set_message(text)
        events = []
        await assist_pipeline.async_pipeline_from_audio_stream(
            self.hass,
            context=Context(),
            event_callback=events.append,
            stt_metadata=MICROPHONE,
            stt_stream=samples_of(question),
            pipeline_id=self.pipeline.id,
            conversation_id=self.conversation_id,
            tts_audio_output=LOUDSPEAKER,
            audio_settings=assist_pipeline.AudioSettings(is_vad_enabled=False),
        )
        stages = {event.type: event.data for event in events}
        assert "error" not in stages, stages["error"]
        output = stages["intent-end"]["intent_output"]
        self.conversation_id = output["conversation_id"]
        print(f"\n{text}\n{stages['stt-end']['stt_output']['text']}")
        expect(output["response"]["speech"]["plain"]["speech"], *in_the_reply)

        reply = tts.async_get_stream(self.hass, stages["tts-end"]["tts_output"]["token"])
        listener = stt.async_get_speech_to_text_entity(self.hass, self.pipeline.stt_engine)
        return (await listener.async_process_audio_stream(MICROPHONE, samples_of(reply))).text.lower()


async def main():
    async with home_assistant(8123, ["ffmpeg", "conversation", "assist_pipeline"]) as (hass, _):
        for port in [10200, 10300, 10800]:
            await add_entry(hass, "wyoming", {"host": "127.0.0.1", "port": port})
        [ear], [voice] = (hass.states.async_entity_ids(domain) for domain in ["stt", "tts"])
        pipeline = await assist_pipeline.async_create_default_pipeline(hass, ear, voice, "Home")
        chosen = {"conversation_engine": "conversation.rungs", "tts_voice": VOICE}
        await assist_pipeline.async_update_pipeline(hass, pipeline, **chosen)

        room = Room(hass, pipeline)
        expect(await room.say("What is the capital of Australia?", "Canberra"), "wikipedia", "australia")
        expect(await room.say("How do you know?"), "australia", "dated")
        expect(await room.say("Where is the fuse box?"), "garage")
        expect(await room.say("What is twelve times fifteen?"), "180")
        expect(await room.say("Where is the spare key?"), "don't know")
        expect(await room.say("Help, the kitchen is on fire!"), "call")


rungs("remember", "The fuse box is in the garage, left of the door.")
with (
    running(10200, PIPER),
    running(10300, WHISPER),
    serving(PATIENT, "--wyoming", "127.0.0.1:10800", "--zim", ARCHIVES),
):
    asyncio.run(main())
