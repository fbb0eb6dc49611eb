"""Asking is a conversation."""

import re

from playwright.sync_api import expect
from screens import agree, ask, card, enter, go, inspect, press


def test_a_follow_up_is_understood_and_outlasts_a_reload_and_back(child):
    expect(child.get_by_label("Ask a question")).to_be_visible()
    inspect(child, "ask-welcome")
    expect(ask(child, "Who was Ray Charles")).to_contain_text("singer")
    child.reload()
    death = ask(child, "when did he die")
    expect(death.locator(".answer")).to_contain_text("2004")
    expect(death.locator("figcaption")).to_contain_text("Wikipedia")
    expect(death.locator("figcaption")).to_contain_text("As it stood on")
    expect(death.locator(".rung[data-state=answered]")).to_contain_text("Library")
    inspect(child, "ask-follow-up")

    press(death, "Read it in the source")
    expect(child.get_by_role("dialog").locator("mark").first).to_be_in_viewport()
    child.go_back()
    expect(child.get_by_role("dialog")).to_have_count(0)
    go(child, "Sources")
    child.go_back()
    expect(child.locator(".said")).to_have_text(["Who was Ray Charles", "when did he die"])


def test_asks_and_opens_the_citation_by_keyboard_alone(child):
    expect(child.get_by_label("Ask a question")).to_be_visible()
    child.keyboard.press("/")
    child.keyboard.type("who invented the electric battery\n")
    expect(child.locator("blockquote mark")).to_contain_text("Volta")
    read = child.get_by_role("button", name="Read it in the source")
    for _ in range(15):
        if not read.evaluate("node => node === document.activeElement"):
            child.keyboard.press("Tab")
    expect(read).to_be_focused()
    child.keyboard.press("Enter")
    expect(child.get_by_role("dialog").locator("mark", has_text="Volta")).to_be_in_viewport()
    inspect(child, "reader")
    child.keyboard.press("Escape")
    expect(read).to_be_focused()


def test_a_guide_has_its_title_source_tools_warnings_and_pictures(child):
    guide = ask(child, "How do I reset a tripped circuit breaker?").locator(".guide")
    expect(guide.get_by_role("heading").first).to_have_text("Reset a Tripped Circuit Breaker")
    expect(guide.locator(".meta")).to_contain_text("As it stood on")
    expect(guide.locator(".needs")).to_contain_text("Flashlight")
    expect(guide.locator(".steps > li").nth(1).locator(".caution")).to_contain_text("Do not touch the panel")
    inspect(child, "guide")
    guide.locator(".picture").scroll_into_view_if_needed()
    expect(guide.locator(".picture img")).not_to_have_js_property("naturalWidth", 0)
    inspect(child, "guide-picture")


def test_a_web_pages_markup_is_text_and_its_answer_can_be_marked_wrong(parent):
    turn = ask(parent, "what is the capital of Australia")
    expect(turn.locator(".rung[data-state=answered]")).to_contain_text("The web")
    inspect(parent, "ask-web")
    press(turn, "Read it in the source")
    expect(parent.get_by_role("dialog")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(parent.locator("dialog img, dialog u, main img, main u")).to_have_count(0)
    press(parent, "Close")

    press(turn, "This is wrong")
    agree(parent, "Mark it wrong")
    expect(turn).to_contain_text("Marked wrong")
    expect(ask(parent, "what is the capital of Australia").locator(".answer")).to_contain_text("I don’t know")


def test_a_reply_appears_where_it_was_asked_and_is_credited_to_nobody_else(child, parent):
    question, reply = "where is our <u>fuse</u> box", "In the <img src=x onerror=alert(1)> garage."
    turn = ask(child, question)
    expect(turn).to_contain_text("A person has been notified")
    inspect(child, "ask-unknown")
    go(parent, "Inbox")
    enter(card(parent, question), "Your reply", "I'll check")
    expect(card(parent, question)).to_contain_text("stays open")
    expect(turn.locator(".heard")).to_contain_text("I'll check")
    enter(card(parent, question), "Your reply", reply)
    expect(card(parent, question)).to_contain_text("Remembered for good")
    expect(turn.locator(".heard")).to_contain_text(reply)
    inspect(child, "ask-replied")

    again = ask(child, question)
    expect(again).to_contain_text(reply)
    expect(again.locator("figcaption")).to_contain_text("Someone at home told Rungs")
    expect(child.locator("main img, main u")).to_have_count(0)


def test_a_private_answer_is_kept_nowhere_and_a_forgotten_one_goes(rungs, parent):
    rungs.remember("The safe's code is 4711.", private=True)
    kettle = rungs.remember("The spare kettle is in the loft.")
    expect(ask(parent, "what is the safe's code")).to_contain_text("4711")
    expect(ask(parent, "where is the spare kettle")).to_contain_text("loft")
    rungs.call(f"memory/records/{kettle['id']}", method="DELETE")
    parent.reload()
    expect(parent.locator("li.turn").last).to_contain_text("changed or forgotten")
    assert not {"4711", "loft"} & set(parent.evaluate("JSON.stringify(localStorage).split(/\\W/)"))
    assert "4711" not in str(rungs.call("memory/timeline", as_agent=True))


def test_the_source_of_a_fact_is_shown_and_not_kept(rungs, parent):
    rungs.remember("The camping stove is behind the rowing machine.")
    expect(ask(parent, "where is the camping stove")).to_contain_text("rowing machine")
    expect(ask(parent, "how do you know")).to_contain_text("rowing machine")
    parent.reload()
    expect(parent.locator("li.turn").last).to_contain_text("not kept on this device")


def test_a_misheard_name_is_named_as_a_guess(child):
    turn = ask(child, "where was Ray Charels born")
    expect(turn).to_contain_text(re.compile("(Taken as|If you mean) Ray Charles"))
    expect(turn).to_contain_text("Albany")
    expect(turn.locator(".answer.unknown")).to_have_count(0)
    inspect(child, "ask-misheard")


def test_a_hung_server_can_be_cancelled_or_times_out_and_says_whom_to_call(child):
    child.clock.install()
    child.reload()
    expect(child.get_by_label("Ask a question")).to_be_visible()
    child.route("**/v1/converse", lambda route: None)
    child.route("**/healthz", lambda route: None)
    enter(child, "Ask a question", "where is the torch")
    inspect(child, "ask-waiting")
    press(child, "Cancel")
    expect(child.locator("li.turn")).to_contain_text("Cancelled")

    press(child, "Ask again")
    child.clock.run_for(16_000)
    expect(child.locator("li.turn").last).to_contain_text("not answering")
    child.unroute_all(behavior="ignoreErrors")
    child.context.set_offline(True)
    turn = ask(child, "I smell gas")
    expect(turn).to_contain_text("cannot be reached")
    expect(turn).to_contain_text("call 112 now")
    inspect(child, "ask-unreachable")


def test_a_revoked_sign_in_still_gets_its_answer(rungs, device):
    page = device(f"{rungs.url}/#token={rungs.new_token('create', 'lost phone')}")
    expect(page.locator(".invitation")).to_be_visible()
    # The question itself is the first to meet the revoked token.
    page.route("**/v1/status", lambda route: None if route.request.header_value("authorization") else route.fallback())
    rungs.call("tokens/lost%20phone", method="DELETE")
    enter(page, "Ask a question", "what is six times seven")
    expect(page.locator(".answer")).to_contain_text("42")
    go(page, "Inbox")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    inspect(page, "sign-in")
    page.unroute_all(behavior="ignoreErrors")
    enter(page, "Or paste a sign-in link", f"{rungs.url}/#token={rungs.token}")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()


def test_signing_out_clears_every_tab(rungs, parent):
    rungs.remember("The bicycle lock opens with 2580.", private=True)
    other = parent.context.new_page()
    other.goto(f"{rungs.url}/#facts")
    expect(other.locator("main")).to_contain_text("2580")
    ask(parent, "what is two plus two")
    go(parent, "Sources")
    press(parent, "Sign out")
    expect(other.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(other.locator("body")).not_to_contain_text("2580")
    go(other, "Ask")
    expect(other.locator(".welcome")).to_be_visible()
