from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras.keyphrases import KeyphraseFinder, names
from fahras.knowledge.reading import Reader

ARTICLE = """الطاقة الشمسية في المغرب

افتتح المغرب أمس محطة جديدة لإنتاج الطاقة الشمسية قرب مدينة ورزازات. وقال وزير الصناعة إن الطاقة الشمسية ستغطي
نصف الطلب على الكهرباء، وإن الألواح الزجاجية تصنع في المغرب. ويمول البنك الدولي المشروع، ويهتم المستثمرون
بالطاقة الشمسية لأن أسعار النفط ارتفعت. وتنظف الألواح الزجاجية كل أسبوع، وتصدر الكهرباء إلى إسبانيا."""


def texts(phrases):
    return [phrase.text for phrase in phrases]


def slices(text, phrase):
    return [text[start:end] for start, end in phrase.spans]


class Corpus:
    def __init__(self, documents, **counts):
        self.documents, self._counts, self.asked = documents, counts, []

    def document_frequency(self, term):
        self.asked.append(term)
        return self._counts.get(term, 1)


def test_the_subject_comes_first_with_all_its_places(starter):
    first, *rest = starter.keyphrases(ARTICLE, 6)
    assert slices(ARTICLE, first) == ["الطاقة الشمسية"] * 4
    assert {"المغرب", "البنك الدولي", "الألواح الزجاجية"} <= set(texts(rest))


def test_no_piece_of_a_phrase_is_offered(starter):
    pieces = {"الطاقة", "الشمسية", "الدولي", "الزجاجية", "وزير", "أسعار", "إنتاج الطاقة الشمسية"}
    assert pieces.isdisjoint(texts(starter.keyphrases(ARTICLE, 100)))


def test_a_shorter_list_is_the_start_of_a_longer(starter):
    assert starter.keyphrases(ARTICLE, 3) == starter.keyphrases(ARTICLE, 12)[:3]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("سافر الوزير من عمّان إلى دمشق", {"الوزير", "عمّان", "دمشق"}),
        ("ارتفع سعر الذهب", {"سعر الذهب"}),
        ("وبالمكتبة", {"المكتبة"}),
        ("حج، فن، طب", {"حج", "فن", "طب"}),
        ("RT @user: #كأس_العالم قطر 😀 https://example.com/a", {"كأس_العالم", "قطر"}),
        ("زرت القــاهـرة وَبَغْدَادَ", {"القــاهـرة", "بَغْدَادَ"}),
        ("يعتمد علي الزراعة", {"الزراعة"}),
    ],
)
def test_short_texts(starter, text, expected):
    assert set(texts(starter.keyphrases(text))) == expected


@pytest.mark.parametrize("method", ["default", "bayes"])
@pytest.mark.parametrize("text", ["", " \n", "😀😀", "في من على هذا", "https://example.com"])
def test_a_text_about_nothing_has_none(starter, text, method):
    assert starter.keyphrases(text, method=method) == []


@pytest.mark.parametrize(
    ("text", "shown", "variants"),
    [
        ("فاز للمنتخب الوطني لاعب، وعاد المنتخب الوطني", "المنتخب الوطني", ["للمنتخب الوطني", "المنتخب الوطني"]),
        ("نمت الشركات الناشئة، ثم بيعت شركة ناشئة", "الشركات الناشئة", ["الشركات الناشئة", "شركة ناشئة"]),
        ("وصل مايكل جونسون. وقال جونسون إنه متعب، ونام جونسون", "مايكل جونسون", ["مايكل جونسون", "جونسون", "جونسون"]),
    ],
)
def test_variants_are_one_phrase(starter, text, shown, variants):
    (phrase,) = (phrase for phrase in starter.keyphrases(text) if slices(text, phrase) == variants)
    assert phrase.text == shown


def test_the_names_of_a_concept_are_one_phrase(starter):
    text = "سكن في المدينة المنورة، وهي يثرب"
    assert ["المدينة المنورة", "يثرب"] in [slices(text, phrase) for phrase in starter.keyphrases(text)]


def test_a_city_is_not_short_for_its_club(starter):
    found = starter.keyphrases("فاز ريال مدريد." + " احتفلت مدريد." * 5)
    assert {"ريال مدريد": 1, "مدريد": 5}.items() <= {phrase.text: len(phrase.spans) for phrase in found}.items()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("أجريت الدراسة بالتعاون مع منظمة الصحة العالمية", "منظمة الصحة العالمية"),
        ("وصل عادل إمام، ثم غادر عادل إمام", "عادل إمام"),
        ("زارنا سامي بن مرزوق", "سامي بن مرزوق"),
        ("كرموا سامي عبد الجليل", "سامي عبد الجليل"),
    ],
)
def test_a_name_is_kept_whole(starter, text, name):
    assert [phrase for phrase in texts(starter.keyphrases(text)) if set(phrase.split()) & set(name.split())] == [name]


def test_a_name_is_not_cut_at_half_a_pair_of_quotes(starter):
    assert not any('"' in text for text in texts(starter.keyphrases('أعلنت "منظمة الصحة" العالمية ذلك')))


def test_a_word_that_fills_the_corpus_falls(starter):
    text = "تحدثوا عن الزيتون، وعن الرمان."
    assert starter.keyphrases(text, statistics=Corpus(1000, زيتون=1000))[0].text == "الرمان"
    assert starter.keyphrases(text, statistics=Corpus(1000, رمان=1000))[0].text == "الزيتون"


def test_a_corpus_is_asked_once_about_each_term_of_a_batch(starter):
    corpus, readings = Corpus(1000), Reader(starter.kb.lexicon).read_many(["زرعوا الزيتون", "", "بالزيتون والرمان"])
    KeyphraseFinder(starter.kb).of_many(readings, 12, corpus)
    assert sorted(corpus.asked) == ["رمان", "زيتون"]


def test_texts_of_several_readers_make_one_batch(starter):
    lines, finder = ARTICLE.splitlines(), KeyphraseFinder(starter.kb)
    readings = [Reader(starter.kb.lexicon).read(line) for line in lines]
    assert finder.of_many(readings, 12) == list(map(starter.keyphrases, lines))
    assert finder.of_many([], 12) == []


def test_threads_share_a_finder_whose_cache_overflows(starter, monkeypatch):
    lines, reader, finder = ARTICLE.splitlines() * 20, Reader(starter.kb.lexicon), KeyphraseFinder(starter.kb)
    expected = list(map(starter.keyphrases, lines))
    monkeypatch.setattr(names, "CACHED_WORDS", 3)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda line: finder.of_many([reader.read(line)], 12)[0], lines)) == expected


PIECES = [
    *("الطاقة", "الشمسية", "وزير", "والوزير", "للوزير", "بالطاقةِ", "مصر", "محمد", "علي", "في", "من", "و", "ال", "لل"),
    *("قال", "ريال", "مدريد", "2020", "WhatsApp", "بن", "يثرب", "المدينة", "المنورة"),
    *(" ", " ", " ", "، ", ".", "\n", '"', "#", "_", "😀", "\u200c", "ـ", "\ufdfa", "\ufefb", "\u0301", "@", "İ"),
]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])).map("".join), max_size=30).map(
    "".join
)


@pytest.mark.parametrize("corpus", [None, Corpus(100, وزير=90)])
@settings(derandomize=True, deadline=None, max_examples=60)
@given(batch=st.lists(TEXTS, max_size=5))
def test_a_batch_gives_what_its_texts_give_alone(starter, corpus, batch):
    together = KeyphraseFinder(starter.kb).of_many(Reader(starter.kb.lexicon).read_many(batch), 12, corpus)
    assert together == [starter.keyphrases(text, statistics=corpus) for text in batch]


@pytest.mark.parametrize("method", ["default", "bayes"])
@settings(derandomize=True, deadline=None, max_examples=150)
@given(text=TEXTS)
def test_phrases_are_distinct_slices_in_order(starter, method, text):
    found = starter.keyphrases(text, method=method)
    assert len(set(texts(found))) == len(found)
    assert all(1 >= one.score >= other.score >= 0 for one, other in pairwise(found))
    for phrase in found:
        assert phrase.text in slices(text, phrase)
        assert phrase.text == phrase.text.strip() != ""
        assert all(one[1] <= other[0] for one, other in pairwise(phrase.spans))
