"""A description's graph as a file: GraphML, or JSON in the node-link layout of NetworkX and D3."""

from os import PathLike
from pathlib import Path
from xml.etree import ElementTree

import orjson

from fahras.classes.kernel.description import Description
from fahras.errors import FahrasError
from fahras.formats.saving import saving_bytes

SUFFIXES = (".graphml", ".json")
_ATTRIBUTES = {
    "node": {"term": "string", "label": "string", "weight": "double", "plain_weight": "double", "count": "int"},
    "edge": {"weight": "double", "kind": "string"},
}


def check_graph_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise FahrasError(f"{path}: a graph's name must end in {' or '.join(SUFFIXES)}. Rename it.")


def save_graph(description: Description, path: str | PathLike[str]) -> None:
    """In the format that the name's suffix asks for."""
    check_graph_name(path := Path(path))
    with saving_bytes(path) as file:
        file.write(_node_link(description) if path.suffix.lower() == ".json" else _graphml(description))


def _nodes(description: Description) -> list[dict[str, object]]:
    return [
        {"term": d.term, "label": d.label, "weight": d.weight, "plain_weight": d.plain_weight, "count": len(d.spans)}
        for d in description.descriptors
    ]


def _node_link(description: Description) -> bytes:
    nodes = [{"id": place, **node} for place, node in enumerate(_nodes(description))]
    graph = {"directed": False, "multigraph": False, "graph": {}, "nodes": nodes, "edges": description.edges}
    return orjson.dumps(graph, option=orjson.OPT_APPEND_NEWLINE)


def _graphml(description: Description) -> bytes:
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, attributes in _ATTRIBUTES.items():
        for name, kind in attributes.items():
            declared = {"id": f"{owner}-{name}", "for": owner, "attr.name": name, "attr.type": kind}
            ElementTree.SubElement(root, "key", declared)
    graph = ElementTree.SubElement(root, "graph", edgedefault="undirected")

    def add(owner: str, identity: dict[str, str], values: dict[str, object]) -> None:
        element = ElementTree.SubElement(graph, owner, identity)
        for name, value in values.items():
            ElementTree.SubElement(element, "data", key=f"{owner}-{name}").text = str(value)

    for place, node in enumerate(_nodes(description)):
        add("node", {"id": f"n{place}"}, node)
    for edge in description.edges:
        ends = {"source": f"n{edge.source}", "target": f"n{edge.target}"}
        add("edge", ends, {"weight": edge.weight, "kind": edge.kind})
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))
