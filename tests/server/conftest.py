import shutil

import pytest

from fahras.keyphrases.training import train_keyphrases
from tests.server.serving import TOKEN, serving

DESKS = [
    ("سجل اللاعب الهدف وفاز المدرب في المباراة", "ملاعب"),
    ("حضر الجمهور المباراة في الملعب مع الحكم", "ملاعب"),
    ("نشر الشاعر القصيدة في الديوان", "أدب"),
    ("درس الشاعر القافية والوزن في القصيدة", "أدب"),
]


@pytest.fixture(scope="session")
def models(wiki, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    (folder / "desks.csv").write_text("label,notation\nأدب,810\nملاعب,", encoding="utf-8")
    wiki.train_tags([(text, [desk]) for text, desk in DESKS], folder / "desks", vocabulary=folder / "desks.csv")
    train_keyphrases([(text, text.split()[-1:]) for text, _ in DESKS], folder / "endings", wiki.kb, "bayes")
    wiki.train_classes(DESKS, folder / "sections")
    return folder


@pytest.fixture(scope="session")
def own_base(wiki, tmp_path_factory):
    """A copy, since a server may add concepts to its base."""
    return lambda: shutil.copytree(wiki.kb.folder, tmp_path_factory.mktemp("served") / "wiki")


@pytest.fixture(scope="session")
def server(own_base, models, tmp_path_factory):
    """One worker with no token, and a model of each kind."""
    options = [option for name in ("desks", "endings", "sections") for option in ("--model", models / name)]
    index = tmp_path_factory.mktemp("index")
    with serving("--kb", own_base(), "--index", index, *options, "--allow-learn", "--access-log") as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    return server.client


@pytest.fixture(scope="session")
def guarded_index(tmp_path_factory):
    return tmp_path_factory.mktemp("index")


@pytest.fixture(scope="session")
def guarded(own_base, guarded_index):
    """Two workers with a token, as behind a proxy."""
    options = ("--workers", 2, "--allow-host", "tags.example", "--allow-origin", "https://cms.example")
    with serving("--kb", own_base(), "--index", guarded_index, *options, FAHRAS_TOKEN=TOKEN) as running:
        running.client.headers["Authorization"] = f"Bearer {TOKEN}"
        yield running
