import os
from contextlib import ExitStack
from urllib.parse import quote

import pytest

from fahras.knowledge.additions import build_layer
from fahras.knowledge.default import STARTER
from tests.editor.driving import CHROMIUM, Editor, chromium
from tests.samples import write_jsonl
from tests.server.serving import serving

SECTIONS = [
    ("سجل اللاعب هدفا في المباراة", "رياضة"),
    ("فاز الفريق في المباراة بقيادة المدرب", "رياضة"),
    ("أشاد المدرب بأداء اللاعب في الملعب", "رياضة"),
    ("ارتفعت أسعار الأسهم في البورصة", "اقتصاد"),
    ("خفض البنك أسعار الفائدة", "اقتصاد"),
    ("تراجعت أرباح البنك في البورصة", "اقتصاد"),
]


@pytest.fixture(scope="session")
def chromium_found():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("FAHRAS_REQUIRE_BROWSER") == "1" else pytest.skip)("Chromium is not installed.")


@pytest.fixture(scope="module")
def browser(chromium_found):
    """Not for the session, since Playwright holds the thread's event loop while it runs."""
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def newsroom(chromium_found, starter, tmp_path_factory):
    """A server with a class model. Its base is a layer over the starter, so that added concepts stay in it."""
    folder = tmp_path_factory.mktemp("newsroom")
    write_jsonl(folder / "own.jsonl", [{"title": "ملحق الأحد", "text": "ملحق أسبوعي"}])
    build_layer([folder / "own.jsonl"], STARTER, folder / "base")
    starter.train_classes(SECTIONS, folder / "sections")
    with serving("--kb", folder / "base", "--index", folder / "index", "--model", folder / "sections") as running:
        yield running


@pytest.fixture
def archive(newsroom):
    """A client of the server, whose index starts empty."""
    for document in newsroom.client.get("api/documents", params={"top": 1000}).json()["documents"]:
        newsroom.client.delete(f"api/documents/{quote(document['id'], safe='')}").raise_for_status()
    return newsroom.client


@pytest.fixture
def expected_errors():
    """A test adds a part of each console error that it causes on purpose, such as a request's status."""
    return []


@pytest.fixture
def tab(browser, newsroom, archive, expected_errors):
    """Makes tabs of one browser profile. Any other console error, as for a breach of the CSP, fails the test."""
    errors = []
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    with context:
        yield lambda server=newsroom: Editor(context.new_page(), server)
    assert [error for error in errors if not any(part in error for part in expected_errors)] == []


@pytest.fixture
def editor(tab):
    return tab().open()


@pytest.fixture
def serve(tmp_path):
    """Starts servers on one index of the test's own."""
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(serving("--index", tmp_path / "index", *options))
