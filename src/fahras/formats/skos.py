"""The concepts of a SKOS vocabulary."""

import re
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fahras.errors import FahrasError
from fahras.formats.files import Progress
from fahras.formats.subjects import Subject, Wording, choose_names, choose_note
from fahras.formats.text import without_surrogates

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_FIELDS = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": "type",
    "http://www.w3.org/2000/01/rdf-schema#label": "label",
    "http://www.w3.org/2002/07/owl#deprecated": "deprecated",
    f"{_XL}literalForm": "form",
    **{f"{space}prefLabel": "preferred" for space in (_SKOS, _XL)},
    **{f"{space}{term}": "other" for space in (_SKOS, _XL) for term in ("altLabel", "hiddenLabel")},
    **{f"{_SKOS}{term}": "note" for term in ("definition", "scopeNote")},
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#value": "form",
    f"{_SKOS}broader": "broader",
    f"{_SKOS}narrower": "narrower",
    f"{_SKOS}related": "related",
    f"{_SKOS}notation": "notation",
    f"{_SKOS}hasTopConcept": "top",
}
_RETIRED = re.compile(r"iptc\.org/.*[/#]retired$")
_GROUPS = re.compile(r"[/#](?:ConceptScheme|(?:Ordered)?Collection|ConceptGroup|ThesaurusArray|Ontology)$")
_DEPRECATED_TYPES = re.compile(r"[/#]Deprecated\w*$")

_SYNTAXES = {
    **dict.fromkeys((".ttl", ".nt", ".n3"), "Turtle"),
    **dict.fromkeys((".rdf", ".rdfs", ".owl"), "RDF/XML"),
    ".jsonld": "JSON-LD",
}
_XML = re.compile(r"\s*<(?:[?!]|[\w.:-]+\s+[\w:]+\s*=)")
_TURTLE = re.compile(
    r"(?:\s|#[^\r\n]*+)*+(?:(?i:@?prefix\s+[\w.-]*:\s*<|@?base\s+<)|(?:<[^<>\s]*>|_:\S+)\s+<\S+>\s+[<\"_])"
)
_LINKED_DATA_KEY = re.compile(r'"(?:@context|@graph|@id|conceptSet)"\s*:')
_SKOS_KEY = re.compile(r'"(?:[^"\s]{0,80}[:#])?(?:prefLabel|conceptSet)"\s*:|"http:[^"\s]{0,40}skos\\?/core#')

_Node = Any  # an rdflib term


def rdf_syntax(head: str, kind: str) -> str | None:
    """The syntax of a text that starts with `head`, in a file whose suffix is `kind`; None if it is not RDF."""
    if _XML.match(head) and "22-rdf-syntax-ns#" in head:
        return "RDF/XML"
    if _TURTLE.match(head):
        return "Turtle"  # of which N-Triples is a part
    is_one_json = head.lstrip().startswith(("{", "[")) and kind not in (".jsonl", ".ndjson")
    if is_one_json and _LINKED_DATA_KEY.search(head) and _SKOS_KEY.search(head):
        return "JSON-LD"
    return _SYNTAXES.get(kind)


def read_skos(path: Path, syntax: str, on_progress: Progress | None = None) -> list[Subject]:
    """The concepts in use, in the file's order. Their parents are among them."""
    if not find_spec("rdflib"):
        raise FahrasError(f"{path}: reading SKOS needs rdflib. Install it with: pip install 'fahras[skos]'")
    from fahras.formats.rdf import RELATIVE, read_statements

    thesaurus = _Thesaurus(RELATIVE)
    read_statements(path, syntax, thesaurus.take, on_progress)
    if subjects := list(thesaurus.subjects()):
        return subjects
    hint = " A remote @context is never fetched, so copy it into the file." if syntax == "JSON-LD" else ""
    raise FahrasError(f"{path}: it holds no SKOS concept in use. Give each concept a skos:prefLabel.{hint}")


class _Thesaurus:
    def __init__(self, relative: str) -> None:
        self._relative = relative
        self._nodes: defaultdict[_Node, defaultdict[str, list[_Node]]] = defaultdict(lambda: defaultdict(list))

    def take(self, subject: _Node, predicate: _Node, value: _Node) -> None:
        field = _FIELDS.get(str(predicate)) or ("retired" if _RETIRED.search(predicate) else None)
        if field == "narrower":
            self._nodes[value]["broader"].append(subject)
        elif field:
            self._nodes[subject][field].append(value)

    def subjects(self) -> Iterator[Subject]:
        names = {node: self._names(node) for node in self._nodes if self._is_concept(node) and self._in_use(node)}
        # A concept with no address is named, as a parent, by its label.
        references = {node: self._uri(node) or label for node, (label, _) in names.items() if label}
        for node in references:
            parents = [references[parent] for parent in self._parents(node, references)]
            related = tuple(references[other] for other in self._values(node, "related") if other in references)
            note = choose_note(self._wordings(node, "note"))
            notation = next((wording.text.strip() for wording in self._wordings(node, "notation")), "")
            yield Subject(self._uri(node), *names[node], parents, note, related, notation)

    def _values(self, node: _Node, field: str) -> list[_Node]:
        return self._nodes[node].get(field, []) if node in self._nodes else []

    def _is_concept(self, node: _Node) -> bool:
        types = [str(kind) for kind in self._values(node, "type")]
        if f"{_SKOS}Concept" in types:
            return True
        is_group = any(map(_GROUPS.search, types)) or self._values(node, "top")
        return bool(self._values(node, "preferred")) and not is_group

    def _in_use(self, node: _Node) -> bool:
        return not (
            any(str(flag).strip().lower() in ("true", "1") for flag in self._values(node, "deprecated"))
            or any(str(date).strip() for date in self._values(node, "retired"))
            or any(map(_DEPRECATED_TYPES.search, self._values(node, "type")))
        )

    def _names(self, node: _Node) -> tuple[str, list[str]]:
        return choose_names(
            self._wordings(node, "preferred") or self._wordings(node, "label"), self._wordings(node, "other")
        )

    def _wordings(self, node: _Node, field: str) -> list[Wording]:
        """A SKOS-XL label, and sometimes a note, is a node that holds the words."""
        values = (form for value in self._values(node, field) for form in self._values(value, "form") or [value])
        return [Wording(without_surrogates(v), v.language or "") for v in values if hasattr(v, "language")]

    def _parents(self, node: _Node, kept: dict[_Node, str]) -> Iterator[_Node]:
        """A parent that is left out gives way to its own parents."""
        seen, waiting = {node}, list(self._values(node, "broader"))
        for parent in waiting:
            if parent not in seen:
                seen.add(parent)
                if parent in kept:
                    yield parent
                else:
                    waiting += self._values(parent, "broader")

    def _uri(self, node: _Node) -> str:
        from rdflib import URIRef

        return without_surrogates(node).removeprefix(self._relative) if isinstance(node, URIRef) else ""
