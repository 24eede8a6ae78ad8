from collections import Counter

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fahras.index import Document, Filter, Index, merging, ranking

WORDS = ["alpha", "beta", "gamma", "من"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)
WRITES = st.lists(st.dictionaries(st.sampled_from("abcdefgh"), st.none() | TEXTS, max_size=5), max_size=8)


def scores(index, query):
    return {hit.id: hit.score for hit in index.search(query, 100).hits}


def described(texts):
    return [Document(text, name, metadata={"length": len(text)}) for name, text in texts.items() if text is not None]


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(WRITES, st.sampled_from([0, 60, 10**6]))
def test_any_history_of_writes_and_merges_answers_as_a_fresh_index(tmp_path_factory, monkeypatch, writes, largest):
    monkeypatch.setattr(merging, "LARGEST", largest)
    texts = {}
    with Index(tmp_path_factory.mktemp("grown")) as grown, Index(tmp_path_factory.mktemp("fresh")) as fresh:
        for write in writes:
            grown.add_many(described(write), enrich=False)
            grown.remove(*(name for name, text in write.items() if text is None and name in texts))
            texts = {name: text for name, text in (texts | write).items() if text is not None}
        fresh.add_many(described(texts), enrich=False)
        for query in ("alpha gamma", '"beta beta"', "beta -alpha"):
            assert scores(grown, query) == pytest.approx(scores(fresh, query), abs=2e-4)
        for phrase in ("alpha beta", "من gamma", "من", "beta beta alpha"):
            assert scores(grown, f'"{phrase}"').keys() == {name for name, text in texts.items() if phrase in text}
        lengths = Counter(str(len(text)) for text in texts.values())
        assert grown.search("", count_by=["length"]).counts == {"length": lengths}
        assert grown.search("", where=Filter(metadata={"length": 5}), total=True).total == lengths["5"]


def test_single_adds_leave_few_segments_and_replacements_no_dead_weight(index, monkeypatch):
    monkeypatch.setattr(merging, "_SMALLEST", 0)
    for number in range(40):
        index.add(f"خبر w{number}", id=number, enrich=False)
    assert 1 < len(list(index.folder.glob("terms-*/*"))) <= 6
    index.add_many([Document("خبر", str(number)) for number in range(40)], enrich=False)
    assert index.statistics().slots == 40


def test_a_word_that_is_repeated_endlessly_stays_in_its_document(fill):
    assert list(scores(fill(a="alpha " * 700, b="beta", c="gamma"), "alpha")) == ["a"]


@pytest.mark.parametrize("count", [0, 1, 10, 600, 10**9])
@pytest.mark.parametrize("share", [0.001, 0.5])
def test_the_best_are_those_of_a_full_stable_sort(count, share):
    chance = np.random.default_rng(0)
    values = chance.integers(1, 300, 5000) * (chance.random(5000) < share)
    expected = sorted(values.nonzero()[0], key=lambda slot: -values[slot])[:count]
    assert ranking.best(values, count).tolist() == expected
