"""Driving the editor in Chromium."""

import shutil
from contextlib import contextmanager
from urllib.parse import parse_qs, quote

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 60_000
"""Milliseconds. Only a failing test waits this long."""
ENTITIES = ["person", "place", "organization", "work", "event", "concept"]

# Resolves with the marked slices once they are the wanted ones, or else with what they are at the deadline.
MARKED = """async ([layers, wanted, patience]) => {
    const read = () => layers.flatMap((layer) => [...CSS.highlights.get(layer)]).map((mark) => {
        const range = new Range();
        range.setStart(mark.startContainer, mark.startOffset);
        range.setEnd(mark.endContainer, mark.endOffset);
        return range;
    }).sort((one, other) => one.compareBoundaryPoints(Range.START_TO_START, other)).map(String);
    const deadline = performance.now() + patience;
    do {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
    } while (wanted && JSON.stringify(read()) !== JSON.stringify(wanted) && performance.now() < deadline);
    return read();
}"""
COPY = """(forms) => {
    const copy = (event) => {
        for (const [type, content] of Object.entries(forms)) event.clipboardData.setData(type, content);
        event.preventDefault();
    };
    document.addEventListener("copy", copy, { once: true });
    document.execCommand("copy");
}"""


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


class Editor:
    """One tab."""

    def __init__(self, page, server):
        self.page, self.server, self.keyboard = page, server, page.keyboard
        page.set_default_timeout(PATIENCE)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, id=None):
        self.page.goto(self.server.url + (f"#write?id={quote(id, safe='')}" if id else ""))
        expect(self["#text"]).to_be_visible()
        return self

    def write(self, text):
        """At the end of the text."""
        self["#text"].focus()
        self.keyboard.press("Control+End")
        self.keyboard.insert_text(text)

    def paste(self, forms):
        """Through the real clipboard. `forms` gives the content for each media type."""
        self.page.evaluate(COPY, forms)
        self["#text"].focus()
        self.keyboard.press("Control+v")

    def expect_status(self, status):
        expect(self["#saved"]).to_have_attribute("data-status", status)

    def expect_analysed(self):
        expect(self["#panel"]).to_have_attribute("aria-busy", "false")

    def marked(self, *layers):
        return self.page.evaluate(MARKED, [layers or ENTITIES, None, 0])

    def expect_marked(self, wanted, *layers):
        assert self.page.evaluate(MARKED, [layers or ENTITIES, wanted, PATIENCE]) == wanted

    @property
    def id(self):
        return parse_qs(self.page.evaluate("location.hash").partition("?")[2])["id"][0]

    def stored(self):
        """The document in the index, once autosave has put it there."""
        self.expect_status("saved")
        return self.server.client.get(f"api/documents/{quote(self.id, safe='')}").raise_for_status().json()

    def save(self):
        self.keyboard.press("Control+s")
        return self.stored()

    def chip(self, kind, label):
        return self[f"#{kind} .chip"].filter(has=self.page.get_by_text(label, exact=True))

    def download(self, what):
        self["#export"].click()
        with self.page.expect_download() as download:
            self[f"#exports [value={what}]"].click()
        return download.value.path().read_text(encoding="utf-8")
