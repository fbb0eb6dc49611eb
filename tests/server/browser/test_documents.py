"""The household's own documents."""

import urllib.error

import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from playwright.sync_api import expect
from screens import agree, ask, go, inspect, press

PAGES = [
    "The Brindle dishwasher is for use in the home only.",
    "The filter of the Brindle dishwasher should be cleaned every 6 weeks.",
]


def write_manual(path):
    with PdfPages(path, metadata={"Title": "Brindle dishwasher manual"}) as manual:
        for text in PAGES:
            page = Figure(figsize=(8.3, 11.7))
            page.text(0.1, 0.8, text)
            manual.savefig(page)
    return path


def test_a_manual_is_added_answers_opens_at_its_page_and_is_removed(rungs, parent, tmp_path):
    go(parent, "Sources", "Documents")
    chooser = parent.get_by_label("Add documents")
    chooser.set_input_files({"name": "photo.png", "mimeType": "image/png", "buffer": b"\x89PNG"})
    expect(parent.locator(".notice")).to_contain_text("photo.png was not added")
    chooser.set_input_files(write_manual(tmp_path / "dishwasher.pdf"))
    manual = parent.locator(".documents > li", has_text="Brindle")
    expect(manual).to_contain_text("Ready")
    inspect(parent, "documents")

    turn = ask(parent, "how often should the filter of the Brindle dishwasher be cleaned")
    expect(turn).to_contain_text("6 weeks")
    expect(turn.locator("figcaption")).to_contain_text("Page 2")
    inspect(parent, "ask-document")
    press(turn, "Read it in the source")
    expect(parent.get_by_role("dialog").locator(".kicker")).to_have_text(["Page 1", "Page 2"])
    inspect(parent, "reader-document")
    press(parent, "Close")
    with parent.expect_popup() as viewer:
        press(turn, "Open the PDF at page 2")
    viewer.value.wait_for_url("blob:**#page=2")
    assert viewer.value.evaluate("document.contentType") == "application/pdf"
    viewer.value.close()

    go(parent, "Sources")
    press(manual, "Remove")
    agree(parent, "Remove it")
    expect(manual).to_have_count(0)
    assert not (rungs.home / "documents/dishwasher.pdf").exists()


def test_a_private_document_does_not_exist_for_an_agent(rungs, parent):
    go(parent, "Sources", "Documents")
    parent.get_by_label("Private").check()
    # It is larger than any other request may be.
    will = b"The clock goes to the eldest.\n" + b"\n" * 2**20
    parent.get_by_label("Add documents").set_input_files({"name": "will.txt", "mimeType": "text/plain", "buffer": will})
    expect(parent.locator(".documents > li", has_text="will")).to_contain_text("Private")
    assert rungs.call("documents", as_agent=True) == []
    for route in ["file", "text"]:
        with pytest.raises(urllib.error.HTTPError, match="404"):
            rungs.call(f"documents/{route}?path=private/will.txt", as_agent=True)
    rungs.call("documents/file?path=private/will.txt", method="DELETE")
