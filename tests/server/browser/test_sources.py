"""Sources tells the truth, and does the set-up. These start from a home with nothing in it."""

import re

import pytest
from playwright.sync_api import expect
from screens import agree, ask, card, enter, go, inspect, press
from services import Ntfy, Rungs, eventually, free_port


@pytest.fixture(scope="module")
def rungs(tmp_path_factory, outside):
    settings = f"[web]\nurl = 'http://127.0.0.1:{free_port()}'\n[library]\ncatalog_url = '{outside.url}/catalog'\n"
    with Rungs(tmp_path_factory.mktemp("new-home"), settings).serving() as rungs:
        yield rungs


def rung(page, name):
    return page.locator(".health > li", has=page.get_by_text(name, exact=True))


def step(page, name):
    return page.locator(".step", has=page.locator("summary", has_text=name))


def test_nothing_is_called_working_or_asked_that_was_not(rungs, child, parent):
    assert [one["state"] for one in rungs.call("status")["rungs"][3:]] == ["not_tried", "off"]
    go(child, "Sources")
    expect(rung(child, "The web")).to_contain_text("Not tried")
    go(parent, "Sources")
    for page in [parent, child]:
        expect(rung(page, "The web")).to_contain_text(re.compile("Needs attention.*cannot be reached"))
    inspect(parent, "health")
    turn = ask(child, "where is our fuse box")
    expect(turn).to_contain_text("nobody has been notified")
    expect(turn.locator(".ladder")).not_to_contain_text("Asked")
    turn.get_by_text("How it was looked for").click()
    inspect(child, "ask-trail")


def test_a_first_visit_leads_through_what_is_missing(rungs, ntfy, parent):
    expect(parent.locator(".invitation")).to_contain_text(
        "archives, a notifier, the emergency number, and Home Assistant"
    )
    inspect(parent, "ask-first-visit")
    parent.get_by_role("link", name="Set up Rungs").click()
    expect(parent.get_by_role("link", name="Choose archives")).to_be_visible()
    inspect(parent, "setup")

    number = step(parent, "Emergency number")
    number.locator("summary").click()
    enter(number, "The emergency number", "the police")
    expect(number.get_by_role("alert")).to_contain_text("phone number")
    enter(number, "The emergency number", "999")
    expect(number.locator(".state")).to_have_text("Done")
    assert rungs.call("ask", {"question": "I smell gas", "escalate": False})["warning"].startswith("Call 999")

    notifier = step(parent, "Notifier")
    notifier.locator("summary").click()
    notifier.get_by_label("Add a notifier").select_option("ntfy")
    enter(notifier, "Its address", ntfy.topic)
    expect(notifier.locator(".notice")).to_contain_text("took the test")
    assert ntfy.last("will arrive here")["title"] == "A test from Rungs"
    inspect(parent, "setup-notifier")
    assert all(value in (rungs.home / "config.toml").read_text() for value in ["999", ntfy.topic, "catalog_url"])

    voice = step(parent, "Home Assistant").last
    voice.locator("summary").click()
    expect(voice).to_contain_text(f"the port {rungs.wyoming}")
    voice.scroll_into_view_if_needed()
    inspect(parent, "setup-home-assistant")
    rungs.say_aloud("what is two plus two")
    expect(voice.locator(".state")).to_have_text("Done")


def test_a_notifiers_failure_stays_until_a_success(rungs, parent):
    late = Ntfy()
    for old in rungs.call("setup")["notifiers"]:
        rungs.call(f"setup/notifiers/{old['id']}", method="DELETE")
    rungs.call("setup/notifiers", {"kind": "ntfy", "url": late.topic})
    assert rungs.call("status")["rungs"][4]["state"] in ["not_tried", "failing"]
    ticket = rungs.open_ticket("where is our tent")
    go(parent, "Sources")
    expect(rung(parent, "A person")).to_contain_text("Needs attention")
    rungs.call("tickets/dismiss", {"tickets": [one["ticket"] for one in rungs.call("tickets")]})
    assert rungs.call(f"tickets/{ticket}")["state"] == "dismissed"
    expect(rung(parent, "A person")).to_contain_text("Needs attention")
    assert rungs.call("status")["rungs"][4]["state"] == "failing"
    inspect(parent, "health-notifier")
    with late.serving():
        press(parent, "Send a test")
        expect(rung(parent, "A person")).to_contain_text("Working")


def test_an_archive_is_found_downloaded_paused_resumed_and_removed(rungs, outside, parent):
    go(parent, "Sources", "Archives")
    expect(parent.locator(".held")).to_contain_text("built-in sample")
    enter(parent, "Search the catalog", "charles")
    press(parent.locator(".offered"), "Download")
    download = card(parent, "Ray Charles")
    expect(download).to_contain_text(re.compile(r"1\.\d+ MB of 2\.75 MB"))
    inspect(parent, "archives")
    press(download, "Pause")
    expect(download).to_contain_text("Paused")
    parent.reload()
    press(download, "Resume")
    eventually("the rest to be asked for", lambda: outside.ranges)
    assert outside.ranges[0] > 10**6
    outside.flowing.set()

    archive = parent.locator(".held > li", has_text="Ray Charles")
    press(archive, "Remove")
    agree(parent, "Remove it")
    expect(archive).to_have_count(0)
    assert list((rungs.home / "archives").iterdir()) == []


def test_a_phone_is_added_by_its_code_and_revoked(rungs, device, parent):
    go(parent, "Sources", "Devices")
    parent.get_by_label("A name for the phone").fill("Kitchen tablet")
    enter(parent, "Whose it is", "Mara")
    link = parent.get_by_label("Or send it this link").input_value()
    expect(parent.get_by_role("img", name="QR code")).to_be_visible()
    inspect(parent, "devices-code")
    press(parent, "Done")
    tablet = device(link)
    go(tablet, "Sources")
    expect(tablet.locator("footer")).to_contain_text("Signed in as Mara")

    inspect(parent, "devices")
    press(parent.locator(".devices > li", has_text="Kitchen tablet"), "Revoke")
    agree(parent, "Revoke it")
    expect(tablet.locator("footer")).to_contain_text("Not signed in")
