# SearXNG settings that work with Rungs. Mount this folder at /etc/searxng.
# Everything that is not named here keeps SearXNG's own default.
use_default_settings: true

general:
  instance_name: SearXNG for Rungs

search:
  # Without json, SearXNG answers Rungs with a bare 403. No environment variable turns it on.
  formats:
    - html
    - json
  # Rungs's models read English only.
  default_lang: en
  # An engine that could not be reached rests for the lesser of these, in seconds, so the web is back just after an
  # outage. One that refused a search rests for SearXNG's own suspended_times, lest it be provoked into a longer block.
  ban_time_on_fail: 5
  max_ban_time_on_fail: 5

server:
  # There is no secret_key here on purpose: set SEARXNG_SECRET, for example to the output of `openssl rand -hex 32`.

  # The limiter takes every JSON client for a bot. Rungs limits its own rate; keep this instance off the internet.
  limiter: false
  public_instance: false

outgoing:
  # Shorter than web.search_timeout_seconds in Rungs, so that one slow engine does not look like an outage.
  request_timeout: 3.0
  max_request_timeout: 4.0
