import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras import FahrasError
from fahras.tags.lsa import title_scores

HEADLINE = "زيدان: أخشى أن يسقط ريال مدريد مجددا"


def labels(engine, text, *arguments, **options):
    return [tag.label for tag in engine.tag(text, *arguments, **options)]


@pytest.mark.parametrize("method", ["default", "lsa"])
def test_leaving_out_evidence_changes_nothing_else(starter, method):
    tags = starter.tag(HEADLINE, method=method)
    assert any(tag.evidence for tag in tags)
    assert starter.tag(HEADLINE, method=method, evidence=False) == [replace(tag, evidence=()) for tag in tags]


def test_the_named_concepts_come_first_then_their_categories(starter):
    tags = starter.tag(HEADLINE, 5)
    assert {tag.label for tag in tags[:2]} == {"زين الدين زيدان", "ريال مدريد"}
    assert all(tag.kind == "category" and "كرة" in tag.label for tag in tags[2:])
    assert {evidence.text for evidence in tags[2].evidence} >= {"زين الدين زيدان", "ريال مدريد"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "  \n",
        "😀😀",
        "في من على هذا",
        "شكرا جزيلا لكم على كل شيء",
        "كيف حالكم يا جماعة",
        "هل أنت بخير اليوم؟",
        "صباح الخير",
    ],
)
def test_a_text_about_nothing_gets_no_tags(starter, text):
    assert starter.tag(text) == []


def test_an_adjective_is_evidence_for_its_country(starter):
    (france,) = [tag for tag in starter.tag("الحكومة الفرنسية تستقيل والشارع الفرنسي يغلي") if tag.label == "فرنسا"]
    assert [e.text for e in france.evidence if e.kind == "adjective"] == ["الفرنسية", "الفرنسي"]


def test_a_topic_is_found_without_being_named(wiki):
    assert "رياضة" in labels(wiki, "سجل اللاعب الهدف في المباراة ففرح المدرب والجمهور بلقب الدوري")


def test_a_long_article_is_about_what_it_keeps_naming(starter):
    body = "وقال مسؤول في أوبك إن إنتاج النفط سينخفض، وإن أسعار النفط قد ترتفع في الأشهر المقبلة. " * 40
    assert set(labels(starter, f"{body} وكان قد زار كندا. {body}", 2, kind="concept")) == {"أوبك", "نفط"}


def test_trivia_is_never_a_tag(wiki):
    for method in ("default", "lsa"):
        found = labels(wiki, "غنت أم كلثوم", 50, threshold=0, method=method)
        assert "مغنون عرب" in found
        assert "مواليد 1898" not in found


def test_options_filter_the_ranking(starter):
    everything = starter.tag(HEADLINE)
    assert starter.tag(HEADLINE, threshold=0.5) == [tag for tag in everything if tag.score >= 0.5]
    assert {tag.kind for tag in starter.tag(HEADLINE, kind="category")} == {"category"}
    assert starter.tag(HEADLINE, 3, exclude=[everything[0].uri, everything[1].label]) == everything[2:5]


def test_wrong_arguments_are_named(starter):
    with pytest.raises(TypeError, match="pipe"):
        starter.tag([HEADLINE])
    with pytest.raises(TypeError, match="analyze"):
        starter.pipe(HEADLINE)
    with pytest.raises(ValueError, match="'lsa'"):
        starter.tag(HEADLINE, method="lda")
    with pytest.raises(FahrasError, match="layer"):
        starter.tag(HEADLINE, own=True)


def test_analyze_and_pipe_agree_with_the_single_tasks(starter):
    (analysis,) = starter.pipe([HEADLINE])
    assert (analysis.tags, analysis.entities) == (starter.tag(HEADLINE), starter.entities(HEADLINE))
    assert analysis.keyphrases == starter.keyphrases(HEADLINE, 10)


def test_the_published_title_score():
    assert title_scores([0, 2, 0]) == pytest.approx(
        [(1 + math.log(2)) / 3, 1, (1 + math.log(2)) / 3 / (1 + math.log(3))]
    )


def test_the_published_method_scores_a_category_by_its_share_of_the_nearest_articles(wiki):
    tags = {tag.label: tag for tag in wiki.tag("قصيدة المتنبي في الغزل وقافيتها", method="lsa", neighbours=2)}
    assert {label: tag.score for label, tag in tags.items()} == {
        "المتنبي": 1,
        "شعر": 1,
        "بيت شعر": pytest.approx(1 / (1 + math.log(2)) / 2, abs=0.001),
    }


def test_related_concepts_and_terms(starter):
    found = starter.related("زيدان", 5)
    assert found.concept.title == "زين الدين زيدان"
    assert all("كرة القدم" in starter.related(near.label, 1).concept.categories for near in found.concepts)
    assert len(found.concepts) == len(found.terms) == 5
    with pytest.raises(FahrasError, match="no concept"):
        starter.related("قثقث")


PIECES = st.sampled_from([*HEADLINE.split(), "الفرنسي", "وبمصر", "#كأس_العالم", "النفط", "؟", "ﷺ"]) | st.text(
    max_size=5
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(text=st.lists(PIECES, max_size=20).map(" ".join), method=st.sampled_from(["default", "lsa"]))
def test_tags_are_ordered_and_distinct_and_their_evidence_slices_back(starter, text, method):
    tags = starter.tag(text, method=method)
    assert [tag.score for tag in tags] == sorted((tag.score for tag in tags), reverse=True)
    assert len({tag.label for tag in tags}) == len(tags)
    for tag in tags:
        assert tag.evidence
        assert 0 < tag.score <= 1
        assert all(e.start is None or text[e.start : e.end] == e.text for e in tag.evidence)
