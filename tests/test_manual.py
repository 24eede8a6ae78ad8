"""The manual's examples are run, a page at a time and in order, in a scratch folder.

Blocks marked `sh`, `console` or `python` are run, unless they have a comment that starts "# Needs" or match NOT_RUN.
Even then, their `fahras` commands must fit the command's options, and their Python must compile. A file or folder that
a block reads is supplied by tests/manual_files.py.
"""

import gc
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.commands import check_usage
from tests.manual_files import supply
from tests.samples import news

ROOT = Path(__file__).parents[1]
NOT_RUN = {
    "says what it needs": r"(?m)# Needs",
    "installs": r"\b(pip|pipx|uv|apt|apt-get|docker|systemctl|pytest)\b",
    "downloads": r"\b\w+wiki\b|\bdownload\(",
    "needs a cluster": r"(?i)spark",
    "needs a server": r"fahras serve|\b(curl|httpx|requests|annif_client|urlopen)\b",
    "measures or fits": r"\b(benchmarks|scripts)/",
}


def blocks_of(page):
    for found in re.finditer(r"(?ms)^( *)```(sh|console|python)\n(.*?)^\1```", page.read_text(encoding="utf-8")):
        code = textwrap.dedent(found[3])
        yield found[2], "\n".join(re.findall(r"(?m)^\$ (.*)", code)) if found[2] == "console" else code


def prose_of(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


MANUAL = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
PAGES = [page for page in MANUAL if any(blocks_of(page))]


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.is_file(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_the_readme_links_every_page():
    assert all(f"(docs/{page.name})" in prose_of(ROOT / "README.md") for page in ROOT.glob("docs/*.md"))


@pytest.fixture
def reader(home, starter, tmp_path, monkeypatch):
    """Someone with no bases or index yet, in an empty folder."""
    shutil.copytree(home / "cache", tmp_path / "home" / "cache")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("FAHRAS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, reader):
    texts, labels = [item["text"] for item in news()], [item["label"] for item in news()]
    names = {"text": texts[0], "texts": texts, "labels": labels}
    for language, code in blocks_of(page):
        if language == "python":
            compiled = compile(code, page.name, "exec")
        else:
            for line in re.findall(r"(?m)^fahras .*", code.replace("\\\n", " ")):
                check_usage(line)
        if any(re.search(pattern, code) for pattern in NOT_RUN.values()):
            continue
        supply(code)
        if language == "python":
            exec(compiled, names)
        else:
            shell = ["bash", "-eux", "-o", "pipefail", "-c", code]
            done = subprocess.run(shell, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, done.stderr
    names.clear()
    gc.collect()  # so that what an example left open is held against its own page
