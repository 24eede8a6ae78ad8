"""Each task on a text, for one text and for a batch."""

from collections.abc import Callable, Iterable
from inspect import getdoc
from itertools import repeat
from typing import Annotated, Any, Literal, get_type_hints

from fastapi import Request, Response
from pydantic import Field, create_model

from fahras.arabic import Token
from fahras.classes.classification import Classification
from fahras.classes.kernel.description import Descriptor, Edge
from fahras.entities.entity import Entity
from fahras.keyphrases import Keyphrase
from fahras.knowledge.entries import Kind
from fahras.reduction import Reduction
from fahras.reduction.options import DEFAULT_GROUPINGS
from fahras.server import limits
from fahras.server.lanes import Lane
from fahras.server.problems import ProblemError
from fahras.server.routing import Body, Label, Labels, Text, Top, batch_size, members, new_router, respond, service_of
from fahras.server.service import Tools
from fahras.tags.lsa import NEIGHBOURS
from fahras.tags.tag import Tag

router = new_router("/api", "Tasks")

_SCANNING_METHODS = ("lsa", "lsa-scaled")
"""They take as long as the base is large, however short the text."""

Answer = dict[str, Any]
Answers = Iterable[Answer]
Task = Callable[[Tools, list[str], Any], Answers]
Id = Annotated[
    Label | Annotated[int, Field(gt=-(2**53), lt=2**53)] | None,
    Field(description="Given back with the result. By default, its number from 1."),
]
ModelName = Annotated[
    Label | None, Field(description='A name from /api/info, or "base" for none. By default, the first of its kind.')
]


class BatchDocument(Body):
    id: Id = None
    text: Text


def task(may_block: bool = False, **result: Any) -> Callable[[Task], Task]:
    """Serve a function under its name. Its last parameter's type holds the options; `result` has its fields' types."""

    def serve(work: Task) -> Task:
        name, options = work.__name__, get_type_hints(work)["options"]
        title, summary = name.title(), getdoc(work)
        documents = Annotated[list[BatchDocument], Field(max_length=limits.BATCH_DOCUMENTS)]

        def lane_for(request: Request, body: Any, characters: int) -> Lane:
            scans_base = getattr(body, "method", None) in _SCANNING_METHODS
            return service_of(request).lanes.for_text(characters, may_block or scans_base)

        async def single(request: Request, body: Any) -> Response:
            lane = lane_for(request, body, len(body.text))
            return await respond(request, lane, lambda tools: next(iter(work(tools, [body.text], body))))

        async def batch(request: Request, body: Any) -> Response:
            ids = [number if each.id is None else each.id for number, each in enumerate(body.documents, 1)]
            texts = [each.text for each in body.documents]

            def results(tools: Tools) -> Answer:
                return {
                    "results": [{"id": id, **found} for id, found in zip(ids, work(tools, texts, body), strict=True)]
                }

            return await respond(request, lane_for(request, body, batch_size(texts)), results)

        single.__annotations__["body"] = create_model(f"{title}Request", __base__=options, text=Text)
        batch.__annotations__["body"] = create_model(f"{title}BatchRequest", __base__=options, documents=documents)
        one = create_model(f"{title}Result", **result)
        item: Any = create_model(f"{title}BatchItem", __base__=one, id=str | int)
        many = create_model(f"{title}BatchResult", results=list[item])
        router.post(f"/{name}", name=name, summary=summary, response_model=one)(single)
        router.post(f"/{name}/batch", name=f"{name}_batch", summary="The same for a batch.", response_model=many)(batch)
        return work

    return serve


class TagOptions(Body):
    top: Top = 10
    threshold: Annotated[float, Field(ge=0, le=1)] | None = Field(None, description="The least score.")
    kind: Kind | None = None
    exclude: Labels = Field([], description="Labels or URIs that are never given.")
    own: bool = Field(False, description="Only tags from your own layer over the base.")
    model: ModelName = None
    method: Literal["default", "lsa", "lsa-scaled"] = "default"
    neighbours: Annotated[int, Field(ge=1, le=limits.RESULTS, description="Articles that lsa uses.")] = NEIGHBOURS


@task(tags=list[Tag])
def tag(tools: Tools, texts: list[str], options: TagOptions) -> Answers:
    """Say what a text is about."""
    needs_base = options.own or options.method != "default"
    model = None if needs_base and options.model is None else tools.models.folder("tags", options.model)
    if model and needs_base:
        raise ProblemError(422, "A model goes with neither `own` nor `method`. Leave one out.")
    given: Answer = {name: getattr(options, name) for name in TagOptions.model_fields} | {"model": model}
    return ({"tags": found} for found in tools.engine.pipe(texts, task="tag", **given))


class EntityOptions(Body):
    method: Literal["default", "ngram"] = "default"


@task(entities=list[Entity])
def entities(tools: Tools, texts: list[str], options: EntityOptions) -> Answers:
    """Find the people, places, bodies and concepts that a text names."""
    return ({"entities": found} for found in tools.engine.pipe(texts, task="entities", method=options.method))


class KeyphraseOptions(Body):
    top: Top = 12
    method: Literal["default", "bayes"] | None = None
    model: ModelName = None


@task(keyphrases=list[Keyphrase])
def keyphrases(tools: Tools, texts: list[str], options: KeyphraseOptions) -> Answers:
    """Find the phrases that sum a text up."""
    model = None if options.method and options.model is None else tools.models.folder("keyphrases", options.model)
    if model and options.method:
        raise ProblemError(422, "A model has its own method. Leave `method` or `model` out.")
    results = tools.engine.pipe(texts, options.top, task="keyphrases", method=options.method, model=model)
    return ({"keyphrases": found} for found in results)


class AnalyzeOptions(Body):
    top: Top = 10


@task(tags=list[Tag], entities=list[Entity], keyphrases=list[Keyphrase], classification=Classification | None)
def analyze(tools: Tools, texts: list[str], options: AnalyzeOptions) -> Answers:
    """Give tags, entities, keyphrases and, with a class model, the class."""
    engine, folder = tools.engine, tools.models.folder
    analyses = engine.pipe(
        texts, options.top, task="analyze", tag_model=folder("tags"), keyphrase_model=folder("keyphrases")
    )
    classes = engine.pipe(texts, task="classify", model=model) if (model := folder("classes")) else repeat(None)
    return ({**members(found), "classification": label} for found, label in zip(analyses, classes, strict=False))


@task(tokens=list[Token])
def words(tools: Tools, texts: list[str], options: Body) -> Answers:
    """Give each word's lemma, root, pattern and part of speech."""
    return ({"tokens": found} for found in tools.engine.pipe(texts, task="words"))


class ReduceOptions(Body):
    by: list[Literal["stem", "root", "synonym", "root-synonym", "entity"]] = Field(list(DEFAULT_GROUPINGS))  # type: ignore[arg-type]


@task(may_block=True, **get_type_hints(Reduction))
def reduce(tools: Tools, texts: list[str], options: ReduceOptions) -> Answers:
    """Group the terms of a text that mean the same."""
    return (members(tools.engine.reduce(text, options.by)) for text in texts)


class ClassifyOptions(Body):
    model: ModelName = None


@task(**get_type_hints(Classification))
def classify(tools: Tools, texts: list[str], options: ClassifyOptions) -> Answers:
    """Give a text's class."""
    if not (model := tools.models.folder("classes", options.model)):
        raise ProblemError(404, "A class needs a model. Start the server with --model and what `train classes` made.")
    return map(members, tools.engine.pipe(texts, task="classify", model=model))


class DescriptorOptions(Body):
    top: Top = 50


@task(may_block=True, descriptors=list[Descriptor], edges=list[Edge])
def descriptors(tools: Tools, texts: list[str], options: DescriptorOptions) -> Answers:
    """Rank a text's terms by their place in its semantic graph."""
    graphs = (found.best(options.top) for found in tools.engine.pipe(texts, task="describe"))
    return ({"descriptors": graph.descriptors, "edges": graph.edges} for graph in graphs)
