from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.wiki import FOOTBALL, PAGES, POETRY


def links(engine, text, **options):
    return [(entity.text, entity.concept) for entity in engine.entities(text, **options) if entity.concept]


def concepts(engine, text):
    return [concept for _, concept in links(engine, text)]


@pytest.mark.parametrize(
    ("text", "mention", "concept"),
    [
        ("زارَ مُحَمَّدٌ بغداد", "بغداد", "بغداد"),
        ("أقام وَبِبَغْدادَ", "بَغْدادَ", "بغداد"),
        ("في القــــاهـرة", "القــــاهـرة", "القاهرة"),
        ("سافر للقاهرة", "لقاهرة", "القاهرة"),
        ("في \ufee3\ufebc\ufeae", "\ufee3\ufebc\ufeae", "مصر"),
        ("في ال\u06a9و\u06ccت", "ال\u06a9و\u06ccت", "الكويت"),
        ("في \u061cتونس\u200f", "تونس", "تونس"),
        ("😀 #كأس_العالم @مصر https://x.y/مصر", "كأس_العالم", "كأس العالم"),
        ("الشرق الاوسط", "الشرق الاوسط", "الشرق الأوسط"),
        ("جمهوريه مصر العربيه", "جمهوريه مصر العربيه", "مصر"),
        ("وصل إلى أبوظبي", "أبوظبي", "أبو"),
        ("وصل إلى أبو ظبي", "أبو ظبي", "أبو"),
        ("سافر إلى أميركا", "أميركا", "الولايات المتحدة"),
        ("تعطل WhatsApp اليوم", "WhatsApp", "واتساب"),
        ("وفيسبوك تعطل", "فيسبوك", "فيس"),
        ("ضربت الزلازل المنطقة", "الزلازل", "زلزال"),
    ],
)
def test_a_name_is_seen_through_its_typing(starter, text, mention, concept):
    assert [found for typed, found in links(starter, text) if typed == mention and found.startswith(concept)]


def test_a_name_does_not_cross_punctuation(starter):
    assert "ريال مدريد" not in concepts(starter, "دفع ألف ريال. مدريد بعيدة")


def test_an_exact_spelling_wins(engine_on):
    engine = engine_on({"أسيا": "أسيا هي مدينة.", "آسيا": "آسيا هي مدينة."})
    for method in ("default", "ngram"):
        assert links(engine, "في آسيا ثم في أسيا", method=method) == [("آسيا", "آسيا"), ("أسيا", "أسيا")]


@pytest.mark.parametrize("base", ["wiki", "starter"])
def test_context_chooses_the_sense(request, base):
    engine = request.getfixturevalue(base)
    assert "عمان (مدينة)" in concepts(engine, "استقبل الديوان الملكي في عمان وفدا من الزرقاء بالأردن")
    assert "سلطنة عمان" in concepts(engine, "غادر السلطان مسقط إلى صلالة في جنوب عمان")


def test_a_verse_is_less_likely_in_a_sentence_about_a_stadium(wiki):
    def chance(text):
        return max(
            link.chance
            for link in wiki.read_many([text], least=0)[0][1]
            if wiki.kb.titles[link.sense.concept] == "بيت شعر"
        )

    stadium = "بني الملعب على شكل بيت شعر ليجلس فيه الجمهور أثناء المباراة والبطولة"
    assert chance(stadium) < chance("ختم الشاعر القصيدة بأجمل بيت شعر في الديوان") - 0.2
    assert wiki.tag(stadium, 1)[0].label == "ملعب البيت"
    assert "بيت شعر" not in [tag.label for tag in wiki.tag(stadium, threshold=0.3)]


def test_ordinary_words_are_not_films_or_songs_unless_the_text_says_so(wiki):
    assert concepts(wiki, "كان الطريق إلى مسقط مزدحما اليوم") == ["مسقط"]
    assert "الطريق (فيلم)" in concepts(wiki, "عرض فيلم «الطريق» الدرامي أمس")


def test_a_later_surname_means_the_person_named_earlier(starter):
    assert concepts(starter, "وصل محمد صلاح إلى الملعب. وقال صلاح إنه سعيد").count("محمد صلاح") == 2


def test_a_name_is_not_cut_short(engine_on):
    engine = engine_on({"محمد عبده": "محمد عبده (1849 - 1905) عالم مصري.", "محمد عبد الوهاب": "ملحن مصري."})
    assert concepts(engine, "زار محمد عبد الفتاح السوق") == []
    assert concepts(engine, "زار محمد عبده السوق") == ["محمد عبده"]


def test_a_foreign_name_is_found_when_typed_as_two_words(engine_on):
    engine = engine_on({"نيومكسيكو": "نيومكسيكو هي ولاية أمريكية."})
    assert links(engine, "سافر إلى نيو مكسيكو") == [("نيو مكسيكو", "نيومكسيكو")]


@pytest.mark.parametrize(
    ("place", "meant", "not_meant"),
    [
        ("نجد", "سافر إلى نجد", "لم نجد أحدا"),
        ("مالي", "سافر إلى مالي", "أعلن عن تقرير مالي"),
        ("صور", "وصل الجيش إلى صور", "نشرت صور الأقمار"),
    ],
)
def test_neighbours_tell_a_place_from_an_everyday_word(engine_on, place, meant, not_meant):
    engine = engine_on({place: f"{place} هي منطقة واسعة."})
    assert [entity.concept for entity in engine.entities(meant) if entity.score > 0.3] == [place]
    assert [entity for entity in engine.entities(not_meant) if entity.score > 0.2] == []


def test_a_count_is_not_a_year(engine_on):
    engine = engine_on({"12": "12 هي سنة ميلادية.", "2010": "2010 هي سنة ميلادية."})
    assert concepts(engine, "ارتفعت أسهم 12 شركة في 2010") == ["2010"]


def test_an_adjective_of_place_is_no_entity(starter):
    assert "فرنسا" not in concepts(starter, "تحدث الوزير الفرنسي")


@pytest.mark.parametrize(("popular", "other"), [("نادي زمرود", "جزيرة زمرود"), ("جزيرة زمرود", "نادي زمرود")])
def test_anchor_counts_choose_between_senses(engine_on, popular, other):
    pages = {popular: "نص", other: "نص"} | {f"صفحة {n}": f"عن [[{popular}|زمرود]] هنا" for n in range(30)}
    assert concepts(engine_on(pages), "تحدث عن زمرود") == [popular]


def test_a_name_that_editors_never_link_is_left_alone(engine_on):
    def engine(phrase):
        pages = {"وقت لاحق": "عبارة", "مصر": "دولة"} | {f"صفحة {n}": f"[[مصر]] في {phrase}" for n in range(900)}
        return engine_on(pages)

    assert concepts(engine("وقت لاحق"), "يصل في وقت لاحق") == []
    assert concepts(engine("[[وقت لاحق]]"), "يصل في وقت لاحق") == ["وقت لاحق"]


@pytest.mark.parametrize("neighbour", ["زمرود (أولى)", "زمرود (ثانية)"])
def test_links_to_the_other_entities_choose_between_senses(engine_on, neighbour):
    pages = {"زمرود (أولى)": "مدينة", "زمرود (ثانية)": "مدينة", "بغداد": f"مدينة قرب [[{neighbour}|أختها]]"}
    engine = engine_on(pages)
    senses = [link for link in engine.read("سافر من بغداد إلى زمرود")[1] if link.first == 4]
    assert engine.kb.titles[max(senses, key=lambda link: link.chance).sense.concept] == neighbour


def test_the_published_matcher_takes_the_longest_run_and_follows_redirects(wiki):
    assert links(wiki, "التطور في الشرق الاوسط", method="ngram") == [("الشرق الاوسط", "الشرق الأوسط")]
    assert links(wiki, "غنت كوكب الشرق في الشرق", method="ngram") == [("كوكب الشرق", "أم كلثوم"), ("الشرق", "الشرق")]
    assert links(wiki, "الشرق. الأوسط وبمصر", method="ngram") == [("الشرق", "الشرق")]


def test_the_published_matcher_prefers_length_to_position_in_any_language(engine_on):
    engine = engine_on({"New York": "a city", "York City Football Club": "a club", "The Who": "a band"})
    found = links(engine, "the new York City Football Club and the who", method="ngram")
    assert [concept for _, concept in found] == ["York City Football Club", "The Who"]


WORDS = [*PAGES, *FOOTBALL.split(), *POETRY.split(), "ريال مدريد", "الفرنسي", "وبـِبغداد", "ﷺ", "ﻷمريكا", "#", "_", "\n"]
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=4) | st.just(" "), max_size=30).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(text=TEXTS, method=st.sampled_from(["default", "ngram"]))
def test_entities_slice_back_in_order_without_overlap(starter, text, method):
    found = starter.entities(text, method=method)
    assert all(entity.text and text[entity.start : entity.end] == entity.text for entity in found)
    assert all(before.end <= after.start for before, after in pairwise(found))
    assert all(0 < entity.score <= 1 for entity in found)
