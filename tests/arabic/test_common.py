"""What is worked out ahead of time must be what the analyser would say. `readings` never looks in those tables."""

import pytest
import wordfreq

from fahras.arabic import analyze_word, lemmas, readings
from fahras.arabic.common import common_words
from fahras.arabic.common_lemmas import common_lemmas
from fahras.arabic.lexicon.compiled import lexicon
from fahras.arabic.lexicon.derivation import derivation
from fahras.arabic.normalize import is_plain


@pytest.fixture(scope="module")
def words():
    return list(filter(is_plain, wordfreq.top_n_list("ar", 90_000, "large")[::41]))


def test_stored_words_are_the_analysers(words):
    assert list(map(common_words().word, words)) == [readings(word)[0] for word in words]


def test_stored_lemmas_are_the_analysers(words):
    expected = [readings(word)[0].lemma for word in words]
    assert [common_lemmas().lemma(word)[0] for word in words] == lemmas(" ".join(words)) == expected


@pytest.mark.parametrize("vowel", ["\u064e", "\u064f", "\u064d"])
def test_diacritics_overrule_what_is_stored(words, vowel):
    typed = [vowel.join(word) + vowel for word in words]
    expected = [readings(word)[0].lemma for word in typed]
    assert lemmas(" ".join(typed)) == [analyze_word(word).lemma for word in typed] == expected
    assert expected != lemmas(" ".join(words))


def test_stored_derivations_are_each_stems_own():
    known = lexicon()
    stems = [stem for key in sorted(known.known)[::17] for stem in known[key]]
    assert [stem.derivation for stem in stems] == [derivation(stem, known, known.roots) for stem in stems]
