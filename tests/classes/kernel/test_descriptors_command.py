import json
from xml.etree import ElementTree

import numpy as np
import pytest

from fahras import FahrasError
from fahras.classes.kernel.drawing import draw_graph, layout
from fahras.classes.kernel.export import save_graph

TEXT = "ارتفعت أسعار النفط، فزادت أرباح شركات النفط. وحققت البورصة مكاسب"


def test_descriptors_come_with_their_graph_and_its_picture(run, starter, tmp_path):
    graph, plot = tmp_path / "graph.json", tmp_path / "graph.png"
    done = run("descriptors", TEXT, "-f", "jsonl", "--top", 4, "--graph", graph, "--plot", plot)
    line, stored, best = json.loads(done.stdout), json.loads(graph.read_bytes()), starter.describe(TEXT).best(4)
    assert [d["label"] for d in line["descriptors"]] == [d.label for d in best.descriptors]
    assert [node["weight"] for node in stored["nodes"]] == [d.weight for d in best.descriptors]
    assert stored["edges"] == line["edges"] != []
    assert plot.read_bytes().startswith(b"\x89PNG")

    again = run("descriptors", "سفينة", "--graph", graph)
    assert (again.returncode, json.loads(graph.read_bytes())) == (1, stored)
    assert "--force" in again.stderr


def test_a_query_is_scored_against_each_document_with_the_users_dictionary(run, tmp_path):
    (tmp_path / "own.csv").write_text("term,related\nسفينة,مرساة\n", "utf-8")
    options = ("--lines", "-f", "jsonl", "--query", "المرساة", "--dictionary", tmp_path / "own.csv")
    done = run("descriptors", *options, stdin="مرساة\nالسفينة\nقلعة\n")
    assert [json.loads(line)["score"] for line in done.stdout.splitlines()] == [1, 0.5, 0]


def test_wrong_requests_are_refused(run, tmp_path):
    several = run("descriptors", "--lines", "--graph", tmp_path / "a.json", stdin="سفينة\nقلعة\n")
    assert (several.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "take one text" in several.stderr
    assert "--query has no terms" in run("descriptors", TEXT, "--query", "في").stderr


def test_graphml_holds_every_term_and_edge(starter, tmp_path):
    description = starter.describe(TEXT)
    save_graph(description, tmp_path / "a.graphml")
    root = ElementTree.parse(tmp_path / "a.graphml")
    labels = {node.get("id"): node.findtext("{*}data[@key='node-label']") for node in root.iterfind(".//{*}node")}
    kinds = {
        frozenset((labels[edge.get("source")], labels[edge.get("target")])): edge.findtext("{*}data[@key='edge-kind']")
        for edge in root.iterfind(".//{*}edge")
    }
    assert list(labels.values()) == [descriptor.label for descriptor in description.descriptors]
    assert len(kinds) == len(description.edges)
    assert kinds[frozenset(("أرباح", "مكاسب"))] == "synonym"
    with pytest.raises(FahrasError, match="must end in"):
        save_graph(description, tmp_path / "a.txt")


@pytest.mark.parametrize("text", ["سفينة", "سفينة. قلعة", TEXT])
def test_every_term_has_a_place_of_its_own(starter, text):
    description = starter.describe(text)
    assert len(np.unique(layout(description), axis=0)) == len(description.descriptors)


def test_an_empty_graph_is_not_drawn(starter, tmp_path):
    with pytest.raises(FahrasError, match="no terms"):
        draw_graph(starter.describe("في"), tmp_path / "a.png")
