import datetime
import math
import pickle
from dataclasses import asdict

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras import FahrasError
from fahras.arabic import tokens
from fahras.index import Choices, Document, Filter, Hit, Index
from fahras.index.ranking import WORD_WEIGHTS

NEWS = [
    Document(
        "فاز ريال مدريد على برشلونة في مباراة الدوري",
        "match",
        "قمة الدوري",
        "2024-03-02",
        {"القسم": "رياضة", "authors": ["Amal", "Badr"], "page": 3},
        Choices(accepted_tags=["كرة القدم"]),
    ),
    Document("انتقل المهاجم لريال مدريد قبل مباراة الكأس", "transfer", date="2024-12-31", metadata={"القسم": "رياضة"}),
    Document("وصل الوفد من مدريد ومعه ألف ريال بعد مباراة", "visit", date="2023-01-15", metadata={"القسم": "سياسة"}),
    Document("وبالمكتبة كتب كثيرة، ثم ذهبنا لِلْمَكْتَبَةِ 😀 من على الجسر", "library"),
    Document("كلام آخر عن الطقس والمطر. " * 30 + "وافتتح المتحف الوطني أبوابه اليوم. " + "ثم عاد الحر. " * 30, "long"),
]


@pytest.fixture(scope="module")
def news(tmp_path_factory, starter):
    with Index(tmp_path_factory.mktemp("news"), starter) as index:
        index.add_many(NEWS, enrich=False)
        yield index


def ids(results):
    return [hit.id for hit in results.hits]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.highlights]


def test_the_exact_form_ranks_first_then_the_lemma_then_the_root(fill):
    index = fill(root="هنا الكاتب", lemma="هنا وبالمكتبة", exact="هنا المكتبة", other="هنا البحر")
    assert ids(index.search("المكتبة")) == ["exact", "lemma", "root"]
    assert ids(index.search("وبالمكتبة"))[0] == "lemma"


def test_a_score_is_weighted_bm25(fill):
    index = fill(a="alpha alpha beta", b="gamma")
    bm25 = math.log(1 + 1.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2))
    assert index.search("ALPHA").hits[0].score == pytest.approx(bm25 * sum(WORD_WEIGHTS.values()), abs=1e-3)


def test_any_way_of_typing_a_word_finds_it(fill):
    pairs = {
        "القــــاهـرة": "القاهرة", "\ufee3\ufebc\ufeae": "مصر", "ال\u06a9و\u06ccت": "الكويت", "بغ\u200cداد": "ببغداد",
        "١٩٧٣": "1973", "ٱلرَّحْمَٰن": "الرحمن", "#كأس_العالم": '"كأس العالم"', "الأوسط": "الاوسط", "WhatsApp": "whatsapp",
        "عبدالله": '"عبد الله"', "أميركا": "أمريكا", "الجمهورية": "جمهوريه", "حج": "الحج", "5": "٥",
    }  # fmt: skip
    index = fill(**{text: f"هذا {text}." for text in pairs})
    for text, query in pairs.items():
        best = index.search(query).hits[0]
        assert (best.id, bool(best.highlights)) == (text, True)


def test_an_alias_finds_its_entity_and_marks_it(index):
    index.add_many([Document("أعلنت الولايات المتحدة عقوبات جديدة", "us"), Document("أعلنت فرنسا عقوبات", "fr")])
    (hit,) = index.search("أمريكا").hits
    assert (hit.id, marked(hit)) == ("us", ["الولايات", "المتحدة"])
    assert not index.search("أمريكا", concepts=False).hits


def test_a_title_and_an_accepted_phrase_weigh_more(fill):
    index = fill(a="أسعار النفط وأسعار القمح", b="أسعار النفط وأسعار القمح", c="خبر عن البحر")
    index.choose("b", Choices(accepted_phrases=["القمح", "الزراعة"]))
    assert ids(index.search("القمح")) == ["b", "a"]
    assert ids(index.search("الزراعة")) == ["b"]
    assert not index.search("الزراعة", keyphrases=False).hits
    index.add("أسعار وأسعار القمح", id="titled", title="النفط", enrich=False)
    assert ids(index.search("النفط"))[0] == "titled"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"ريال مدريد"', {"match", "transfer"}),
        ("«ريال مدريد» -برشلونة", {"transfer"}),
        ("مباراة -“ريال مدريد”", {"visit"}),
        ("مباراة \u200f-الكأس", {"match", "visit"}),
        ('"ريال مدريد', {"match", "transfer", "visit"}),
        ("ريال-برشلونة - -5", {"match", "transfer", "visit"}),
        ('"الدوري فاز"', set()),
        ('"مدريد برشلونة"', set()),
        ('"من على"', {"library"}),
        ("-مدريد", {"library", "long"}),
        ("من على", set()),
        ("😀", set()),
        ("", set()),
    ],
)
def test_phrases_and_exclusions(news, query, expected):
    assert set(ids(news.search(query))) == expected


def test_plain_reads_operators_as_text(news):
    assert set(ids(news.search('"ريال مدريد" -برشلونة', plain=True))) == {"match", "transfer", "visit"}


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (Filter(tags=["كره قدم"]), {"match"}),
        (Filter(metadata={"قسم": "رياضه"}), {"match", "transfer"}),
        (Filter(metadata={"القسم": ["سياسة", "فن"]}), {"visit"}),
        (Filter(metadata={"authors": "badr", "page": "3"}), {"match"}),
        (Filter(metadata={"missing": "x"}), set()),
        (Filter(since="2024"), {"match", "transfer"}),
        (Filter(until="٢٠٢٤/٣"), {"match", "visit"}),
        (Filter(since=datetime.date(2024, 12, 31), until="2024"), {"transfer"}),
        (Filter(since="2025", until="2024"), set()),
    ],
)
def test_filters_work_with_and_without_words(news, where, expected):
    assert set(ids(news.search("مباراة", where=where))) == set(ids(news.search("", where=where))) == expected


def test_counts_cover_every_match_and_pages_join_up(news):
    results = news.search("مباراة", 1, total=True, count_by=["القسم", "date.year", "tags"])
    assert (len(results.hits), results.total) == (1, 3)
    assert results.counts == {
        "القسم": {"رياضة": 2, "سياسة": 1},
        "date.year": {"2024": 2, "2023": 1},
        "tags": {"كرة القدم": 1},
    }
    pages = [ids(news.search("مباراة", 2, offset=offset)) for offset in (0, 2, 10**15)]
    assert pages[0] + pages[1] + pages[2] == ids(news.search("مباراة", 10**15))
    assert ids(news.search("مباراة", sort="date")) == ["transfer", "match", "visit"]


def test_counts_forget_replaced_documents(index):
    index.add_many([Document("خبر", name, metadata={"desk": "old"}) for name in "ab"], enrich=False)
    index.add("خبر", id="a", metadata={"desk": "new"}, enrich=False)
    assert index.search("", count_by=["desk"]).counts == {"desk": {"old": 1, "new": 1}}


def test_snippets_show_the_matches_as_whole_words(news):
    assert marked(news.search("المكتبة").hits[0]) == ["وبالمكتبة", "كتب", "لِلْمَكْتَبَةِ"]
    hit = news.search("متحف وطني").hits[0]
    assert marked(hit) == ["المتحف", "الوطني"]
    assert 200 < len(hit.snippet) <= 240
    assert f" {hit.snippet} " in NEWS[-1].text


def test_a_hit_is_whole_however_it_is_first_read(news):
    def hit():
        return news.search("المكتبة").hits[0]

    fields = asdict(hit())
    assert fields["highlights"] and Hit(**fields) == hit() == pickle.loads(pickle.dumps(hit()))
    assert orjson.dumps(hit()) == orjson.dumps(fields)
    assert not hasattr(hit(), "other")


def test_more_like_this(news):
    assert ids(news.similar("transfer"))[:2] in (["match", "visit"], ["visit", "match"])
    assert "transfer" not in ids(news.similar("transfer"))
    assert ids(news.similar("transfer", where=Filter(until="2023"))) == ["visit"]


PIECES = [*'"«»“”-− \n\t()[]*:~^\\+\0\ud800😀ـًﷺ', "مدريد", "المكتبة", "من", "المتحف", "AND", "a:b", "عبدالله", "١"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join))
def test_no_query_is_an_error_and_highlights_are_tokens(news, query):
    for hit in news.search(query, total=True).hits:
        text, start = news.get(hit.id).text, hit.snippet_start
        assert text[start : start + len(hit.snippet)] == hit.snippet
        assert {(start + left, start + right) for left, right in hit.highlights} <= set(tokens.spans(text))


def test_an_endless_query_and_an_ambiguous_date_are_refused(news):
    with pytest.raises(FahrasError, match="20,000"):
        news.search("كلمة " * 5000)
    with pytest.raises(FahrasError, match="year first"):
        news.search("مباراة", where=Filter(since="01/02/2024"))
