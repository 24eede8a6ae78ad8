import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

from fahras import Fahras
from fahras.knowledge import reading
from tests.wiki import PAGES

TEXTS = [
    "زار الرئيس الفرنسي باريس ثم سافر إلى الولايات",
    "المتحدة دولة كبيرة",
    "",
    "😀",
    "قال زين الدين زيدان إن ريال مدريد سيفوز",
    "وأضاف زيدان",
    "ارتفعت أسعار النفط بعد قرار أوبك، وتراجع الذهب في بورصة لندن. " * 150,
    "فِي مِصْرَ",
]


def spans(entities):
    return [(entity.start, entity.end, entity.concept, entity.type) for entity in entities]


def test_a_text_in_a_batch_is_linked_as_it_is_alone(starter):
    for text, (_, together) in zip(TEXTS, starter.read_many(TEXTS), strict=True):
        alone = starter.read(text)[1]
        assert [link[:3] for link in together] == [link[:3] for link in alone]
        assert [link.chance for link in together] == pytest.approx([link.chance for link in alone], abs=1e-4)


def test_no_name_runs_from_one_text_into_the_next(starter):
    first, second = starter.pipe(["سافر إلى الولايات ", " المتحدة"], task="entities")
    assert "الولايات المتحدة" not in [entity.concept for entity in first + second]
    assert "الولايات المتحدة" in [entity.concept for entity in starter.entities("سافر إلى الولايات المتحدة")]


@pytest.mark.parametrize("task", ["tag", "keyphrases", "words"])
def test_pipe_gives_what_the_task_gives(starter, task):
    def names(results):
        return [result.label if task == "tag" else result.text for result in results]

    assert list(map(names, starter.pipe(TEXTS, task=task))) == [names(getattr(starter, task)(text)) for text in TEXTS]


def test_pipe_answers_a_stream_before_it_ends(starter):
    def stream():
        yield "مصر"
        raise AssertionError("read too far")

    assert next(starter.pipe(stream(), top=1)).tags[0].label == "مصر"


def test_threads_agree_while_the_reader_keeps_starting_afresh(starter, monkeypatch):
    expected = [spans(starter.entities(text)) for text in TEXTS]
    monkeypatch.setattr(reading, "_MOST_SEEN", 1000)
    fresh = Fahras()
    with ThreadPoolExecutor(8) as threads:
        assert list(map(spans, threads.map(fresh.entities, TEXTS * 10))) == expected * 10
    assert gc.isenabled()


def test_a_refused_text_leaves_the_collector_running(starter):
    with pytest.raises(TypeError):
        starter.tag(None)
    assert gc.isenabled()


@pytest.mark.parametrize("typed", ["القاه", "قاهره", "الْقَاهِرَة"])
def test_completion_ignores_spelling_and_the_article(starter, typed):
    assert starter.complete(typed)[0].title == "القاهرة"


def test_completion_reads_aliases_and_puts_own_concepts_first(engine_on):
    engine = engine_on(PAGES)
    assert engine.complete("القا")[0].title == "القاهرة"
    engine.add_concept("مسرح البلدية", ["القاعة الكبرى"])
    assert [concept.title for concept in engine.complete("القا", 2)] == ["مسرح البلدية", "القاهرة"]
    assert engine.complete("...") == []


def test_senses_lists_each_meaning_of_a_name(starter):
    assert {concept.title for concept in starter.senses("عمان")} == {"عمان (مدينة)", "سلطنة عمان"}
    assert starter.senses("كلمةلاوجودلها") == []


def test_pipe_names_what_is_not_a_text(starter):
    with pytest.raises(TypeError, match="must be a str, not float"):
        list(starter.pipe(["مصر", float("nan")]))


def test_an_everyday_word_is_not_bent_into_a_name(starter):
    found = starter.entities("تراجع المركز المالي للشركة، وسأل الناس عن السبب")
    assert not {"مالي", "ناسا"} & {entity.concept for entity in found}
