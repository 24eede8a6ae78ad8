import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras import FahrasError
from fahras.arabic import analyze_words
from fahras.classes.kernel.describe import Describer

OIL = (
    "ارتفعت أسعار النفط بعد خفض الإنتاج. وزادت أرباح شركات النفط في المملكة العربية السعودية. "
    "ويدعم تصدير النفط الميزانية، فحققت البورصة مكاسب. وحضر الطباخ."
)


@pytest.fixture(scope="module")
def describe(starter):
    return Describer(starter.kb).describe


def edges_of(description):
    labels = [descriptor.label for descriptor in description.descriptors]
    return {frozenset((labels[edge.source], labels[edge.target])): edge.kind for edge in description.edges}


def test_a_well_connected_term_rises_above_rarer_ones(describe):
    found = describe("خيمة الماء. سفينة الماء. قلعة الماء. مطرقة الماء. حديقة الماء. زرافة زرافة.").descriptors
    assert found[0].label == "الماء"
    assert max(found, key=lambda descriptor: descriptor.plain_weight).label == "زرافة"
    assert [d.weight for d in found] == sorted((d.weight for d in found), reverse=True)
    assert [d.label for d in found if d.weight == d.plain_weight] == ["زرافة"]


def test_a_label_is_the_commonest_writing_without_its_particles(describe):
    found = describe("سفن، وَبِالسَّفِينَةِ، والسفينة، WhatsApp").descriptors
    assert {descriptor.label for descriptor in found} == {"السفينة", "WhatsApp"}


def test_edges_join_consecutive_terms_within_a_sentence(describe):
    assert edges_of(describe("الخيمة في 1990 حديقة. سفينة ومطرقة")) == {
        frozenset(("الخيمة", "حديقة")): "order",
        frozenset(("سفينة", "مطرقة")): "order",
    }


def test_shipped_synonyms_and_the_base_strengthen_the_graph(describe):
    edges = edges_of(describe("أرباح. مكاسب. السعودية. المملكة العربية السعودية. الكويت. كرة القدم. ريال مدريد."))
    assert edges[frozenset(("أرباح", "مكاسب"))] == "synonym"
    assert edges[frozenset(("السعودية", "المملكة العربية السعودية"))] == "synonym"
    assert edges[frozenset(("السعودية", "الكويت"))] == "related"
    assert edges[frozenset(("ريال مدريد", "كرة القدم"))] == "broader"
    assert frozenset(("أرباح", "الكويت")) not in edges


def test_the_users_dictionary_gives_relations_and_compounds(starter, tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("term,broader,narrower,related\nخيمة الشعر,مسكن,,وتد\nمسكن,,قلعة,\nحبل من ليف,,,\n", "utf-8")
    text = "وبخيمة الشعر. المساكن. الأوتاد. قلعة. حبل من ليف. حبل، من ليف."
    description = Describer(starter.kb, [path]).describe(text)
    labels = [descriptor.label for descriptor in description.descriptors]
    assert {(labels[e.source], labels[e.target], e.kind) for e in description.edges if e.kind != "order"} == {
        ("خيمة الشعر", "المساكن", "broader"),
        ("قلعة", "المساكن", "broader"),
        ("خيمة الشعر", "الأوتاد", "related"),
    }
    (rope,) = [descriptor for descriptor in description.descriptors if descriptor.label == "حبل من ليف"]
    assert [text[start:end] for start, end in rope.spans] == ["حبل من ليف"]
    assert "حبل" in labels


def test_the_longest_compound_wins(starter, tmp_path):
    path = tmp_path / "compounds.txt"
    path.write_text("خيمة الشعر\nخيمة الشعر السوداء\nالشعر السوداء\n", "utf-8")
    found = Describer(starter.kb, [path]).describe("خيمة الشعر السوداء ثم خيمة الشعر").descriptors
    assert {descriptor.label for descriptor in found} == {"خيمة الشعر السوداء", "خيمة الشعر"}


@pytest.mark.parametrize("text", ["", "😀", "في من 1990", "https://example.org/a"])
def test_a_text_without_terms_has_an_empty_graph(describe, text):
    description = describe(text)
    assert (description.descriptors, description.edges, description.score("النفط")) == ([], [], 0)


def test_a_query_scores_by_its_terms_strength(describe):
    description = describe(OIL)
    score = description.score
    assert score(description.descriptors[0].label) == 1
    assert score("وبالنفط") == score("النفط") > score("الطباخ") > score("زرافة") == score("في") == 0
    assert score("أسعار النفط") > score("النفط زرافة") > 0


def test_a_query_reaches_the_text_through_the_dictionary(describe):
    score = describe(OIL).score
    assert score("البترول") == pytest.approx(score("النفط") / 2, abs=1e-4)
    assert score("السعودية") == pytest.approx(score("المملكة العربية السعودية") / 2, abs=1e-4)


def test_query_terms_score_more_the_shorter_the_path_between_them(describe):
    near = describe("خيمة سفينة قلعة مطرقة زرافة خيمة").score("خيمة سفينة")
    far = describe("خيمة قلعة سفينة مطرقة زرافة خيمة").score("خيمة سفينة")
    assert near > far > 0


def test_a_very_long_query_is_refused(describe):
    with pytest.raises(FahrasError, match="200 words"):
        describe(OIL).score("نفط " * 201)


def test_the_best_part_keeps_its_edges_and_the_whole_graphs_scores(describe):
    whole = describe(OIL)
    best = whole.best(5)
    assert best.descriptors == whole.descriptors[:5]
    assert 0 < len(best.edges) < len(whole.edges)
    assert edges_of(best).items() <= edges_of(whole).items()
    assert best.score("الطباخ") == whole.score("الطباخ")


PIECES = [
    "ريال",
    "مدريد",
    "وبالنفط",
    "البترول",
    "زارَ",
    "في",
    "😀",
    "OPEC",
    "١٩٧٣",
    "ﷺ",
    ".",
    "،",
    "\n",
    "\u200f",
    "ـ",
    "-",
]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, *[" "] * 8]), max_size=20).map("".join))
def test_spans_are_whole_words_of_the_text_and_never_overlap(describe, text):
    description = describe(text)
    spans = sorted(span for descriptor in description.descriptors for span in descriptor.spans)
    bounds = [bound for span in spans for bound in span]
    words = [(token.start, token.end) for token in analyze_words(text)]
    assert bounds == sorted(bounds)
    assert {start for start, _ in spans} <= {start for start, _ in words}
    assert {end for _, end in spans} <= {end for _, end in words}
    assert all(0 < edge.weight < 1 for edge in description.edges)
    assert 0 <= description.score(text) <= 1
