"""What holds for every screen, and the ways to get about. Set SCREENSHOTS to a folder to keep a picture of each."""

import os
import pathlib
import re

from playwright.sync_api import expect

AXE = pathlib.Path(os.environ["AXE"]).read_text()
SERIOUS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 200)).join(" | ")}`)"""
FOR_A_TERMINAL = re.compile(
    r"`|\b[0-9a-f]{12,}\b|\b(web|server|library|tickets|voice)\.[a-z_]{3}|[Tt]icket \d|^#| --\w", re.M
)


def inspect(page, name):
    """In light and dark, axe-core finds nothing serious. Nothing scrolls sideways, or is written for a terminal."""
    assert not FOR_A_TERMINAL.search(text := page.locator("body").inner_text()), text
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    for scheme, options in [("dark", {"runOnly": ["color-contrast"]}), ("light", {})]:
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{scheme}.png")
        assert page.evaluate(SERIOUS, options) == [], f"{name}, in {scheme}"


def go(page, *links):
    """By the bar of sections, and then by its tabs."""
    for link in links:
        page.get_by_role("navigation").get_by_role("link", name=link).click()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def agree(page, verb):
    press(page.get_by_role("dialog"), verb)


def enter(scope, label, text):
    field = scope.get_by_label(label)
    field.fill(text)
    field.press("Enter")


def ask(page, question):
    """Gives the turn, once it has its reply."""
    go(page, "Ask")
    expect(page.get_by_label("Ask a question")).to_be_visible()
    earlier = page.locator("li.turn").count()
    enter(page, "Ask a question", question)
    turn = page.locator("li.turn").nth(earlier)
    expect(turn.locator(".said")).to_have_text(question)
    expect(turn.get_by_role("button", name="Cancel")).to_have_count(0)
    return turn


def card(page, words):
    return page.locator("li.card", has_text=words)
