"""A Home Assistant with one lamp, and Rungs added to it over each protocol."""

from ha_boot import add_entry
from harness import expect
from homeassistant.components import conversation, light
from homeassistant.core import Context
from homeassistant.helpers import entity_registry

URL = "http://127.0.0.1:8470"


class Lamp(light.LightEntity):
    _attr_name = "Kitchen light"
    _attr_is_on = False
    _attr_color_mode = light.ColorMode.ONOFF
    _attr_supported_color_modes = {light.ColorMode.ONOFF}

    async def async_turn_on(self, **_):
        self._attr_is_on = True

    async def async_turn_off(self, **_):
        self._attr_is_on = False


class Home:
    def __init__(self, hass):
        self.hass, self.known, self.ollama_entry = hass, set(), None

    def new_agent(self):
        entities = entity_registry.async_get(self.hass).entities.values()
        [agent] = {entity.entity_id for entity in entities if entity.domain == "conversation"} - self.known
        self.known.add(agent)
        return agent

    async def wyoming(self):
        await add_entry(self.hass, "wyoming", {"host": "127.0.0.1", "port": 10800})
        return self.new_agent()

    async def openai(self, url, model):
        await add_entry(self.hass, "llama_cpp", {"base_url": f"{url}/v1"}, {"chat_model": model})
        return self.new_agent()

    async def ollama(self, model):
        self.ollama_entry = self.ollama_entry or await add_entry(self.hass, "ollama", {"url": URL})
        flows = self.hass.config_entries.subentries
        flow = await flows.async_init((self.ollama_entry.entry_id, "conversation"), context={"source": "user"})
        await flows.async_configure(flow["flow_id"], {"name": model, "model": model, "llm_hass_api": ["assist"]})
        await self.hass.async_block_till_done()
        return self.new_agent()

    async def talk(self, agent, *script):
        conversation_id = None
        for said, *expected in script:
            result = await conversation.async_converse(self.hass, said, conversation_id, Context(), "en", agent)
            conversation_id = result.conversation_id
            expect(result.response.speech["plain"]["speech"], *expected)
