"""Facts, and memory over time."""

import datetime
import json
import re

from playwright.sync_api import expect
from screens import agree, card, enter, go, inspect, press

LIST = "- Our passports are in the desk.\n\n- The flashlight hangs by the back door.\n- Gate code: 9053\n"


def row(page, words):
    return page.locator(".facts > li", has_text=words)


def add(page, text):
    page.get_by_label("A fact as a whole sentence").fill(text)
    press(page, "Remember")


def test_a_pasted_list_becomes_separate_facts_that_part_of_a_word_finds(rungs, parent):
    go(parent, "Memory")
    parent.get_by_text("Add a fact, or paste a list").click()
    add(parent, LIST)
    expect(parent.get_by_role("dialog").get_by_role("listitem")).to_have_count(3)
    assert "passports" not in str(rungs.call("memory/facts"))
    inspect(parent, "facts-preview")
    agree(parent, "Remember them")
    expect(parent.locator(".notice")).to_contain_text("Remembered 3 facts")
    inspect(parent, "facts-add")
    for typed, found in [("passp", "passports are in the desk"), ("torch", "flashlight hangs")]:
        parent.get_by_label("Search memory").fill(typed)
        expect(row(parent, "Gate code")).to_have_count(0)
        expect(parent.locator(".facts > li").first).to_contain_text(found)


def test_expiry_and_privacy_are_set_and_unset(rungs, parent):
    rungs.remember("The <b>guest</b> room is being painted.")
    go(parent, "Memory")
    fact, editor = row(parent, "<b>guest</b>"), parent.locator("[data-editing]")
    last_day = str(datetime.date.today() + datetime.timedelta(days=30))
    for is_private, day in [(True, last_day), (False, "")]:
        press(fact, "Edit")
        expect(editor.get_by_label("Last day")).to_have_value("" if day else last_day)
        editor.get_by_label("Private").set_checked(is_private)
        editor.get_by_label("Last day").fill(day)
        inspect(parent, "facts-edit")
        press(editor, "Save")
        expect(fact.get_by_text(re.compile("^(Private|Until the end of .*)$"))).to_have_count(2 if day else 0)
        stored = rungs.call("memory/facts")[0]
        assert (stored["private"], bool(stored["expires"])) == (is_private, bool(day))


def test_a_conflict_stays_marked_until_it_is_settled(rungs, parent):
    old = rungs.remember("The plumber is Mr Okoye.")
    rungs.remember("The plumber is Ms Varga.", replaces=old["id"])
    rungs.call(f"memory/facts/{old['id']}/restore", {})
    go(parent, "Memory")
    expect(row(parent, "Okoye")).to_contain_text("May disagree")
    parent.reload()
    conflict = card(parent, "Okoye")
    expect(conflict).to_contain_text("Varga")
    inspect(parent, "facts-conflict")
    press(conflict.locator(".side", has_text="Varga"), "This is right")
    expect(conflict).to_have_count(0)
    expect(row(parent, "Okoye")).to_have_count(0)
    expect(row(parent, "Varga")).not_to_contain_text("May disagree")


def test_forgetting_says_what_goes_and_where_the_text_remains(rungs, parent):
    rungs.remember("The canoe is in the barn.")
    go(parent, "Memory")
    press(row(parent, "canoe"), "Edit")
    enter(parent.locator("[data-editing]"), "The fact", "The canoe is in the boathouse.")
    press(row(parent, "boathouse"), "History")
    expect(row(parent, "boathouse")).to_contain_text("in the barn")
    press(row(parent, "boathouse"), "Forget")
    expect(parent.get_by_role("dialog").get_by_role("listitem").first).to_have_text("The canoe is in the barn.")
    inspect(parent, "facts-forget")
    agree(parent, "Forget it")
    expect(parent.locator(".notice")).to_contain_text("remains in any backup or export")
    expect(parent.locator("main")).not_to_contain_text("canoe")
    inspect(parent, "facts-forgotten")


def test_the_place_in_a_list_and_a_draft_outlast_a_change_of_section(rungs, parent):
    for fact in ["Choir is on Thursday.", "The cat is called Mab.", "The car is green.", "Gran lives in Leeds."]:
        rungs.remember(fact)
    go(parent, "Memory")
    parent.get_by_text("Add a fact, or paste a list").click()
    parent.get_by_label("A fact as a whole sentence").fill("The meter is")
    row(parent, "Choir").scroll_into_view_if_needed()
    place = parent.evaluate("scrollY")
    go(parent, "Sources")
    expect(parent.locator(".health")).to_be_visible()
    go(parent, "Memory")
    expect(parent.get_by_label("A fact as a whole sentence")).to_have_value("The meter is")
    assert parent.evaluate("scrollY") == place > 0


def test_sleep_the_timeline_and_trends_explain_themselves(rungs, parent):
    rungs.remember("The piano was tuned in May.")
    long_ago = (datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=15)).isoformat()
    for text in ["I promise to mend the gate on Sunday.", "Hm, right."]:
        rungs.call("memory/log", {"text": text, "side": "person", "at": long_ago})
    note = rungs.call("memory/notes", {"text": "The gate squeaks in the wind."}, as_agent=True)
    rungs.call(f"memory/records/{note['id']}/used", {}, as_agent=True)
    go(parent, "Memory", "Sleep")
    press(parent, "Sleep now")
    night = card(parent, "mend the gate")
    night.get_by_text("The highlights").click()
    expect(night.locator("details", has_text="The highlights")).to_contain_text(re.compile("of 10.*it is a promise"))
    expect(night.locator("details", has_text="piano").locator("summary")).to_contain_text("do not fade")
    inspect(parent, "sleep")

    go(parent, "Timeline")
    promise = parent.locator(".moment[data-kind=episode]", has_text="mend the gate")
    expect(promise).to_contain_text(re.compile(r"since it is a promise.*Strength now [\d.]+ of 10"))
    press(promise, "Allow publishing")
    expect(parent.get_by_role("dialog")).to_contain_text("Nothing is published or sent now")
    agree(parent, "Allow it")
    expect(promise).to_contain_text("May be published")
    inspect(parent, "timeline")
    press(promise, "Take that back")
    press(promise, "Mark as a keeper")
    expect(promise).to_contain_text("A keeper")
    expect(promise).not_to_contain_text("May be published")

    go(parent, "Trends")
    expect(parent.locator(".trends li", has_text="squeaks")).to_contain_text(re.compile("came up again.*of 10"))
    inspect(parent, "trends")
    go(parent, "Facts")
    parent.get_by_label("Search memory").fill("mend the gate")
    parent.locator(".facts .digest summary").first.click()
    inspect(parent, "facts-search")


def test_memory_is_backed_up_exported_and_imported(rungs, parent, tmp_path):
    fact = rungs.remember("The sledge is in the cellar.")
    go(parent, "Memory", "Backup")
    for label, name in [("Save a backup", "backup.db"), ("Save an export", "export.jsonl")]:
        with parent.expect_download() as download:
            press(parent, label)
        download.value.save_as(tmp_path / name)
    backup, export = (tmp_path / "backup.db").read_bytes(), tmp_path / "export.jsonl"
    assert backup.startswith(b"SQLite format 3") and b"The sledge is in the cellar." in backup

    rungs.call(f"memory/records/{fact['id']}", method="DELETE")
    chooser = parent.get_by_label("Choose an export")
    chooser.set_input_files({"name": "list.txt", "mimeType": "text/plain", "buffer": b"milk"})
    expect(parent.locator(".notice")).to_contain_text("Nothing was imported")
    inspect(parent, "backup")
    # Years of memory are larger than any other request may be.
    export.write_bytes(export.read_bytes() + b"\n" * 2**20)
    chooser.set_input_files(export)
    expect(parent.locator(".notice")).to_contain_text("Imported")
    assert "sledge" in json.dumps(rungs.call("memory/facts"))
