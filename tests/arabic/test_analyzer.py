import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras import FahrasError
from fahras.arabic import analyze_word, analyze_words, lemmas, lemmatizer, readings, tokens
from fahras.arabic.clitics import proclitic_splits


def cases(table):
    return [line.split() for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("typed", "lemma", "root", "pattern"),
    cases("""
        وبالمكتبات مكتبة كتب مفعلة
        مكتبتان مكتبة كتب مفعلة
        مفاتيح مفتاح فتح مفاعيل
        أصدقائه صديق صدق أفعلاء
        أطباء طبيب طبب أفعلاء
        محامون محامي حمي مفاعل
        قاض قاضي قضي فاعل
        مستشفيات مستشفى شفي مستفعل
        استقالته استقالة قيل استفالة
        الاكتتاب اكتتاب كتب افتعال
        يقولون قال قول فعل
        يستطع استطاع طوع استفعل
        اشترينا اشترى شري افتعل
        رموا رمى رمي فعل
        استعدوا استعد عدد استفعل
        قرؤوا قرأ قرء فعل
        سئل سأل سءل فعل
        اتصلت اتصل وصل افتعل
        ازدهرت ازدهر زهر افتعل
        يترجمون ترجم ترجم فعلل
        تدحرجت تدحرج دحرج تفعلل
        بهاتفك هاتف هتف فاعل
        بيكتبوا كتب كتب فعل
    """),
)
def test_inflections(typed, lemma, root, pattern):
    word = analyze_word(typed)
    assert (word.lemma, word.root, word.pattern, word.derived) == (lemma, root, pattern, True)


def test_clitics():
    (token,) = analyze_words("وسيكتبونها")
    assert (token.clitics, token.stem, token.pos) == (("و+", "س+", "+ها"), "كتب", "verb")


@pytest.mark.parametrize(
    ("typed", "base", "proclitics"),
    cases("""
        وبالمكتبة المكتبة و+ب+ال
        للمكتبة المكتبة ل+ال
        للغة اللغة ل+ال
        ببغداد بغداد ب
        وبغداد بغداد و
        للبنان لبنان ل
        للاذقية اللاذقية ل+ال
        ولله الله و+ل
        للذي الذي ل
    """),
)
def test_base_lacks_the_particles_and_has_the_article(typed, base, proclitics):
    word = analyze_word(typed)
    assert (word.base, "+".join(word.proclitics)) == (base, proclitics)
    assert base in [rest for _, rest in proclitic_splits(typed)]


@pytest.mark.parametrize("name", ["فلسطين", "بيروت", "الله", "ألبانيا", "فيسبوك", "بوتين", "ستراتفوردشاير"])
def test_names_keep_their_letters(name):
    word = analyze_word(name)
    assert (word.lemma, word.pos, word.proclitics, word.derived) == (name, "name", (), False)


@pytest.mark.parametrize(
    ("standard", "variant"),
    cases("""
        الأوسط الاوسط
        المدرسة المدرسه
        مستشفى مستشفي
        الاقتصاد الإقتصاد
        مسؤول مسئول
        ألمانيا المانيا
        إلى الي
        جميل جمييييل
        الكتاب ٱلْكِتَٰب
    """),
)
def test_spelling_variants_have_one_lemma(standard, variant):
    assert analyze_word(variant).lemma == analyze_word(standard).lemma


def test_stop_words():
    assert [token.stop for token in analyze_words("سلّم علي على محمد علي")] == [False, False, True, False, False]
    assert all(token.stop for token in analyze_words("وعليهم فإنها بذلك وكانوا فى لي اللي عشان The"))
    assert not any(token.stop for token in analyze_words("حج فن طب WhatsApp مكان"))


@pytest.mark.parametrize(
    ("typed", "lemma", "pos"),
    cases("""
        كُتُب كتاب noun
        كَتَبَ كتب verb
        ذَهَبٌ ذهب noun
        ذَهَبَ ذهب verb
        يُخْرِج أخرج verb
        يَخْرُج خرج verb
        بُعْد بعد noun
    """),
)
def test_diacritics_choose(typed, lemma, pos):
    word = analyze_word(typed)
    assert (word.lemma, word.pos, lemmas(typed)) == (lemma, pos, [lemma])


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("قد كتب الدرس", "كتب"),
        ("في كتب التاريخ", "كتاب"),
        ("الأحزاب المعارضة", "معارض"),
        ("زعيم المعارضة", "معارضة"),
    ],
)
def test_neighbours_choose(text, lemma):
    assert analyze_words(text)[1].lemma == lemma


@pytest.mark.parametrize(
    ("typed", "lemma", "pos"),
    cases("""
        والزمبلكيين زمبلكي adjective
        بالشنكوفات شنكوفة noun
        وغوندولاين غوندولاين name
        ١٩٧٣ 1973 number
        Fahras fahras foreign
    """),
)
def test_unknown_words(typed, lemma, pos):
    word = analyze_word(typed)
    assert (word.lemma, word.pos, word.frequency) == (lemma, pos, 0)


def test_frequency_is_the_lemmas():
    assert analyze_word("مدينة").frequency == analyze_word("بالمدن").frequency > 5 > analyze_word("تدحرج").frequency > 0


def test_readings_tell_a_name_that_is_also_a_word():
    assert {"name", "adjective"} <= {word.pos for word in readings("كريم")}
    assert {word.pos for word in readings("فلسطين")} == {"name"}


def test_the_cache_of_lemmas_is_bounded(monkeypatch):
    monkeypatch.setattr(lemmatizer, "_MOST_CHUNKS_KEPT", 10)
    numbers = [str(number) for number in range(10**9, 10**9 + 50)]
    assert lemmas(" ".join(numbers)) == numbers
    assert len(lemmatizer._lemmas_of_chunks()) <= 10


def test_lemmas_do_without_their_table_if_the_cache_cannot_be_written(monkeypatch):
    def refuse():
        raise FahrasError("it cannot be written")

    expected = lemmas("وبالكتب كُتِبَ،")
    monkeypatch.setattr(lemmatizer, "common_lemmas", refuse)
    monkeypatch.setattr(lemmatizer, "_lemmas_of_chunks", lemmatizer._LemmasOfChunks)
    assert lemmas("وبالكتب كُتِبَ،") == expected


def test_lone_surrogates_are_no_words():
    assert lemmas("\udcff كتب\udcffمدارس") == lemmas("كتب مدارس")
    assert analyze_word("\udcff").pos == "foreign"


PIECES = ["و", "ب", "ل", "ال", "كتب", "ة", "ها", "ي", "ا", "ء", "ى", "ڤ", "\u064e", "\u064b", "\u0640", "\ufdfa"]
TEXTS = (
    st.text(st.characters())
    | st.text(st.characters(min_codepoint=0x600, max_codepoint=0x6FF))
    | st.text(st.characters(min_codepoint=0xFB50, max_codepoint=0xFEFF), max_size=4)
    | st.lists(st.sampled_from([*PIECES, " ", "،", "«", ".", "@", "1", "www."])).map("".join)
)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(TEXTS)
def test_any_text_is_analysed_and_its_spans_slice_back(text):
    found = analyze_words(text)
    assert [text[token.start : token.end] for token in found] == [token.text for token in found] == tokens.words(text)
    assert lemmas(text) == [analyze_word(token.text).lemma for token in found]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(TEXTS)
def test_any_string_has_readings_and_the_first_is_the_best(typed):
    word = analyze_word(typed)
    assert readings(typed)[0] == word
    assert word.stem in word.spelling
    assert word.key.endswith("".join(word.enclitics))  # the key, since ة may be typed for the pronoun ه
