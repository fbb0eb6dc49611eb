"""One browser, and one household that most tests share. `page.rs` runs this folder."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from services import PATIENCE_SECONDS, RAY_CHARLES, SAMPLE, Ntfy, Outside, Rungs

# Without these, Chromium calls its maker's servers.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="session")
def outside():
    return Outside()


@pytest.fixture(scope="session")
def ntfy():
    with Ntfy().serving() as ntfy:
        yield ntfy


@pytest.fixture(scope="session")
def household(tmp_path_factory, outside, ntfy):
    settings = f"""
        [web]
        url = '{outside.url}'
        allow_private_pages = true
        search_timeout_seconds = 60
        page_timeout_seconds = 60
        [server]
        public_url = '{{url}}'
        [emergency]
        number = '112'
        [tickets]
        notifications_per_hour = 1000
        [[notify]]
        kind = 'ntfy'
        url = '{ntfy.topic}'
    """
    with Rungs(tmp_path_factory.mktemp("home"), settings).serving("--zim", SAMPLE, "--zim", RAY_CHARLES) as rungs:
        yield rungs


@pytest.fixture
def rungs(household):
    """Each test starts with an empty inbox."""
    if waiting := [ticket["ticket"] for ticket in household.call("tickets")]:
        household.call("tickets/dismiss", {"tickets": waiting})
    return household


@pytest.fixture
def device(browser):
    """Opens an address on a new phone. A script's error, a breach of the content policy or an outside request fails."""
    phones, faults = [], []

    def note_error(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def note_request(request):
        if "//127.0.0.1:" not in request.url and not request.url.startswith("chrome"):
            faults.append(request.url)

    def open_at(address):
        phones.append(phone := browser.new_context(**PHONE))
        phone.set_default_timeout(PATIENCE_SECONDS * 1000)
        phone.on("weberror", lambda error: faults.append(error.error.stack))
        phone.on("console", note_error)
        phone.on("request", note_request)
        page = phone.new_page()
        page.goto(address)
        return page

    yield open_at
    for phone in phones:
        phone.close()
    assert faults == []


@pytest.fixture
def child(device, rungs):
    """A phone that is not signed in."""
    return device(rungs.url)


@pytest.fixture
def parent(device, rungs):
    page = device(f"{rungs.url}/#token={rungs.token}")
    expect(page).to_have_url(f"{rungs.url}/#ask")
    return page
