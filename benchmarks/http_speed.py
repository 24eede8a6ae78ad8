"""Suggestions a second over HTTP beside Annif, and the server's own share of analysing an article for the editor.

    python benchmarks/http_speed.py news-train.jsonl news-dev.jsonl posts.jsonl --annif ANNIF_VENV/bin/annif

Both learn from the archive, and wrk sends both the same forms on Annif's `suggest` route. Annif runs as its
documentation advises, under gunicorn with uvicorn's workers. Needs wrk.
"""

import argparse
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import httpx
import psutil

from fahras import Fahras
from fahras.formats.documents import read_documents
from fahras.formats.tagged import read_tagged

sys.path.append(str(Path(__file__).parents[1]))
from tests.server.serving import serving

ANNIF_PROJECTS = {"tfidf": "tfidf", "mllm": "mllm", "ensemble": "ensemble\nsources=tfidf,mllm"}
WRK_SCRIPT = """
local requests = {}
function init(arguments)
  math.randomseed(os.time())
  for body in io.lines(arguments[1]) do
    table.insert(requests, wrk.format("POST", nil, {["Content-Type"] = "application/x-www-form-urlencoded"}, body))
  end
end
function request()
  return requests[math.random(#requests)]
end
"""


def train_annif(annif, archive, work):
    # Untrained Punkt parameters, in place of the English ones that Annif would download.
    punkt = work / "nltk/tokenizers/punkt_tab/english"
    punkt.mkdir(parents=True, exist_ok=True)
    for name in ("abbrev_types.txt", "collocations.tab", "ortho_context.tab", "sent_starters.txt"):
        (punkt / name).touch()
    os.environ["NLTK_DATA"] = str(work / "nltk")
    if (work / "data/projects/mllm").exists():
        return
    uris, lines = {}, []
    for document in read_tagged(archive):
        subjects = [uris.setdefault(tag.label, f"<http://example.org/{len(uris)}>") for tag in document.tags]
        lines.append(f"{' '.join(document.text.split())}\t{' '.join(subjects)}\n")
    (work / "train.tsv").write_text("".join(lines), encoding="utf-8")
    (work / "tags.tsv").write_text("".join(f"{uri}\t{label}\n" for label, uri in uris.items()), encoding="utf-8")
    shared = "language=ar\nanalyzer=snowball(arabic)\nvocab=tags"
    projects = [f"[{name}]\nname={name}\nbackend={backend}\n{shared}\n" for name, backend in ANNIF_PROJECTS.items()]
    (work / "projects.cfg").write_text("".join(projects))
    for step in ("load-vocab --language ar tags tags.tsv", "train tfidf train.tsv", "train mllm train.tsv"):
        subprocess.run([annif, *step.split()], cwd=work, check=True, capture_output=True)


@contextmanager
def serving_annif(annif, work, workers):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = f"--bind fd://{listener.fileno()} --workers {workers} --worker-class uvicorn.workers.UvicornWorker"
        command = [annif.with_name("gunicorn"), "annif:create_app()", *options.split(), "--timeout", "600"]
        environment = os.environ | {"ANNIF_CONFIG": "annif.default_config.ProductionConfig"}
        process = subprocess.Popen(
            command, cwd=work, env=environment, pass_fds=[listener.fileno()], stderr=subprocess.DEVNULL
        )
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
            httpx.get(f"{url}v1/", timeout=600, trust_env=False).raise_for_status()
            yield url, process
        finally:
            process.terminate()
            process.wait()


def cpu_seconds(process):
    parent = psutil.Process(process.pid)
    return sum(sum(member.cpu_times()[:2]) for member in (parent, *parent.children(recursive=True)))


def settle(process):
    """Until the server has finished starting, or has answered what wrk left behind."""
    while True:
        before = cpu_seconds(process)
        time.sleep(0.5)
        if cpu_seconds(process) - before < 0.03:
            return


def rate(url, process, project, forms, given):
    """Suggestions a second, and a CPU second of the server, once each worker has cached most of the words."""
    command = f"wrk -t1 -c{4 * given.workers} -d{given.seconds} --timeout 60 -s".split()
    command += [forms.with_name("wrk.lua"), f"{url}v1/projects/{project}/suggest", forms]

    def answered():
        report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        if "Non-2xx" in report or "Socket errors" in report:
            raise SystemExit(report)
        return int(re.search(r"(\d+) requests in", report)[1])

    settle(process)
    unwarmed = 2 * given.workers * forms.read_text().count("\n")
    while unwarmed > 0:
        unwarmed -= answered()
    settle(process)
    before, requests = cpu_seconds(process), answered()
    return requests / given.seconds, requests / (cpu_seconds(process) - before)


def editor_share(server, engine, articles, model):
    """CPU milliseconds for a 2,000-word article: in the server, and in the library alone."""
    words = " ".join(articles).split(" ")
    texts = [" ".join(words[start : start + 2000]) for start in range(0, min(len(words), 20_000) - 1999, 2000)]
    for _ in range(2):
        served, alone = cpu_seconds(server.process), 0
        for text in texts * 4:
            server.client.post("api/analyze", json={"text": text}).raise_for_status()
            start = time.process_time()
            engine.analyze(text, tag_model=model)
            alone += time.process_time() - start
        served = cpu_seconds(server.process) - served
    return 1000 * served / (4 * len(texts)), 1000 * alone / (4 * len(texts))


def compare(given, work):
    texts = {name: [each.text for each in read_documents(getattr(given, name))] for name in ("posts", "articles")}
    for name, each in texts.items():
        (work / name).write_text("".join(urlencode({"text": text}) + "\n" for text in each[: given.texts]))
    (work / "wrk.lua").write_text(WRK_SCRIPT)
    engine, rates = Fahras(given.kb), {}
    for name in ("model", "closed"):  # like Annif, the closed model gives only the archive's own labels
        if not (work / name).exists():
            engine.train_tags(given.archive, work / name, new_labels=name == "model")
    options = ("--kb", given.kb, "--index", work / "index", "--workers", given.workers)
    with serving(*options, "--model", work / "model", "--model", work / "closed") as server:
        for project in ("base", "model", "closed"):
            rates[f"Fahras {project}"] = [rate(server.url, server.process, project, work / n, given) for n in texts]
        learnt = editor_share(server, engine, texts["articles"], work / "model")
    with serving(*options) as server:
        plain = editor_share(server, engine, texts["articles"], None)
    if given.annif:
        train_annif(given.annif, given.archive, work)
        with serving_annif(given.annif, work, given.workers) as (url, process):
            for project in ANNIF_PROJECTS:
                rates[f"Annif {project}"] = [rate(url, process, project, work / name, given) for name in texts]
    print(f"Suggestions a second, and a CPU second, with {given.workers} workers")
    for name, row in rates.items():
        print(f"{name:15}", *(f"  {kind} {a:6.0f} {b:6.0f}" for kind, (a, b) in zip(texts, row, strict=True)))
    for name, (served, alone) in {"base": plain, "model": learnt}.items():
        print(f"Analysing 2,000 words with the {name}: {served:.1f} CPU ms served, {alone:.1f} in the library")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("archive", "articles", "posts"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--annif", type=Path, help="Annif's command. Without it, Fahras is measured alone.")
    parser.add_argument("--kb", default="starter")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--texts", type=int, default=1000, help="Of each kind, at most.")
    parser.add_argument("--work", type=Path, help="Keeps the trained models for the next run.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (given.work or Path(scratch)).absolute()
        work.mkdir(exist_ok=True)
        compare(given, work)


if __name__ == "__main__":
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    main()
