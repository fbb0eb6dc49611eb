"""The inbox, and the link in a notification."""

import contextlib
import sqlite3

from playwright.sync_api import expect
from screens import agree, ask, card, enter, go, inspect, press
from services import eventually


def was_seen(rungs, ticket):
    """Which is what stops its reminders."""
    with contextlib.closing(sqlite3.connect(rungs.home / "rungs.db")) as database:
        return database.execute("SELECT opened_at FROM tickets WHERE id = ?", [ticket]).fetchone()[0]


def test_an_emergency_dominates_every_screen_that_it_reaches(rungs, ntfy, device, child, parent):
    go(parent, "Inbox")
    expect(parent.get_by_text("Nothing is waiting")).to_be_visible()
    inspect(parent, "inbox-empty")
    turn = ask(child, "I smell gas")
    expect(turn.locator(".outcome > :first-child").get_by_role("heading")).to_contain_text("Call 112 now")
    expect(turn.get_by_role("link", name="Call 112")).to_have_attribute("href", "tel:112")
    expect(turn.locator(".unknown, .leads, .ladder")).to_have_count(0)
    inspect(child, "ask-emergency")

    emergency = card(parent, "I smell gas")
    expect(emergency).to_contain_text("may be in danger")
    expect(parent.get_by_text("Nothing is waiting")).to_have_count(0)
    inspect(parent, "inbox-emergency")
    eventually("it to be seen", lambda: was_seen(rungs, emergency.get_attribute("data-ticket")))
    go(parent, "Memory")
    parent.get_by_role("link", name="may be in danger").click()
    press(emergency, "Dismiss")
    inspect(parent, "inbox-dismiss-emergency")
    agree(parent, "Everyone is safe")
    press(emergency, "Undo")
    expect(emergency.get_by_label("Your reply")).to_be_visible()

    link = device(ntfy.last("I smell gas")["click"])
    expect(link.get_by_role("alert")).to_contain_text("call 112")
    expect(link.get_by_role("button", name="Everyone is safe")).to_be_hidden()
    inspect(link, "link-emergency")
    enter(link, "Your reply", "On my way")
    expect(link.get_by_role("status")).to_contain_text("never stored")
    expect(turn.locator(".heard")).to_contain_text("On my way")


def test_a_notifications_link_takes_a_reply_and_a_correction(rungs, ntfy, device, parent):
    question = "where is the spare <i>house</i> key"
    rungs.open_ticket(question)
    go(parent, "Inbox")
    expect(card(parent, question)).to_be_visible()
    link = device(ntfy.last(question)["click"])
    expect(link.get_by_role("heading")).to_have_text(question)
    inspect(link, "link")
    press(link, "Dismiss")
    press(link, "Undo")
    enter(link, "Your reply", "Let me look")
    expect(link.get_by_role("status")).to_contain_text("stays open")
    enter(link, "Your reply", "Maybe under the blue pot")
    expect(link.get_by_role("status")).to_contain_text("reads like a guess")
    inspect(link, "link-not-stored")
    press(link, "Remember it all the same")
    expect(link.get_by_role("status")).to_contain_text("knows this")

    link.goto(link.url)
    expect(link.locator(".replied")).to_have_text("Maybe under the blue pot")
    enter(link, "A better reply", "No idea")
    expect(link.get_by_role("alert")).to_contain_text("only another answer")
    inspect(link, "link-refused")
    enter(link, "A better reply", "Under the red pot.")
    expect(card(parent, question)).to_contain_text("Under the red pot.")
    answer = ask(parent, question)
    expect(answer).to_contain_text("red pot")
    expect(answer).not_to_contain_text("blue")


def test_the_inbox_says_what_was_stored_and_lets_it_be_overruled_and_corrected(rungs, parent):
    questions = [
        "who is our doctor",
        "where is our stopcock",
        "is our school closed tomorrow",
        "what is our alarm code",
    ]
    doctor, stopcock, school, alarm = [card(parent, question) for question in questions if rungs.open_ticket(question)]
    go(parent, "Inbox")
    expect(doctor).to_be_visible()
    inspect(parent, "inbox")
    enter(doctor, "Your reply", "Ask for Dr Lee on 555 0134")
    expect(doctor).to_contain_text("Remembered for good")
    enter(school, "Your reply", "Yes")
    expect(school).to_contain_text("Remembered until")
    enter(stopcock, "Your reply", "Under the sink, I think")
    expect(stopcock).to_contain_text("reads like a guess")
    inspect(parent, "inbox-replied")
    press(stopcock, "Remember it all the same")
    expect(stopcock).to_contain_text("Remembered for good")
    alarm.get_by_label("Private").check()
    enter(alarm, "Your reply", "8642")
    expect(alarm).to_contain_text("as private")

    parent.reload()
    parent.get_by_text("Closed lately").click()
    expect(alarm.locator(".replied")).to_have_text("8642")
    press(stopcock, "Correct")
    enter(stopcock, "A better reply", "Under the stairs")
    expect(stopcock.locator(".replied")).to_have_text("Under the stairs")
    facts = [fact["text"] for fact in rungs.call("memory/facts", as_agent=True) if "stopcock" in (fact["asked"] or "")]
    assert facts == ["Under the stairs"]
    rungs.call(f"tickets/{rungs.open_ticket('where is our tent')}/dismiss", {})
    expect(card(parent, "where is our tent")).to_contain_text("Dismissed")


def test_all_trivia_goes_at_once_and_comes_back_while_a_draft_stays(rungs, parent):
    for question in ["where is our ladder", "how tall is the Eiffel Tower", "who wrote Moby Dick"]:
        rungs.open_ticket(question)
    go(parent, "Inbox")
    draft = card(parent, "where is our ladder").get_by_label("Your reply")
    draft.fill("Behind the")
    press(parent, "Dismiss all 2 general questions")
    expect(card(parent, "Moby Dick")).to_be_hidden()
    press(parent.locator(".notice"), "Undo")
    expect(card(parent, "Moby Dick").get_by_label("Your reply")).to_be_visible()

    rungs.open_ticket("where is our ladder")
    expect(card(parent, "where is our ladder")).to_contain_text("2 times")
    go(parent, "Memory", "Inbox")
    expect(draft).to_have_value("Behind the")


def test_a_proposal_by_voice_is_edited_made_private_and_shows_what_it_replaces(rungs, ntfy, device, parent):
    rungs.remember("The wifi password is maple42.")
    rungs.say_aloud("remember that the wifi password is now birch77")
    link = device(ntfy.last("remember something")["click"])
    expect(link.locator("main")).to_contain_text("would replace “The wifi password is maple42.”")
    inspect(link, "link-proposal")
    stale = device(f"{rungs.url}/#token={rungs.token}")
    go(stale, "Memory", "Proposals")
    expect(card(stale, "wifi")).to_contain_text("would replace")
    inspect(stale, "proposals")
    waiting = rungs.call("memory/proposals")
    stale.route("**/v1/memory/proposals", lambda route: route.fulfill(json=waiting))

    go(parent, "Inbox")
    proposal = card(parent, "wifi").first
    expect(proposal).to_contain_text("would replace")
    proposal.get_by_label("Private").check()
    enter(proposal, "The words to remember", "The wifi password is now birch78.")
    expect(proposal).to_contain_text("as private")
    stored = [(fact["text"], fact["private"]) for fact in rungs.call("memory/facts") if "wifi" in fact["text"]]
    assert stored == [("The wifi password is now birch78.", True)]

    press(stale, "Reject")
    expect(stale.locator("#toast")).to_contain_text("confirmed already")
    stale.unroute_all()
    expect(card(stale, "wifi")).to_contain_text("dealt with this elsewhere")
    press(link, "Reject")
    expect(link.get_by_role("status")).to_contain_text("has been confirmed")


def test_a_proposal_is_edited_from_its_link_or_confirmed_in_memory(rungs, ntfy, device, parent):
    rungs.say_aloud("remember that the hose is kept in the shed")
    eventually("its notification", lambda: rungs.call(f"tickets/{rungs.call('tickets')[0]['ticket']}")["notified"])
    link = device(ntfy.last("remember something")["click"])
    link.get_by_label("Private").check()
    enter(link, "The words to remember", "The hose is kept in the greenhouse.")
    expect(link.get_by_role("status")).to_contain_text("private")
    assert rungs.call("memory/facts")[0]["text"] == "The hose is kept in the greenhouse."

    rungs.say_aloud("remember that the vet is on Mill Lane")
    go(parent, "Memory", "Proposals")
    press(card(parent, "vet"), "Confirm")
    expect(card(parent, "vet")).to_contain_text("Remembered")
    go(parent, "Inbox")
    parent.get_by_text("Closed lately").click()
    expect(card(parent, "vet")).to_contain_text("Someone has confirmed this")
