"""Turning a batch of documents' terms into each term's documents."""

from collections.abc import Sequence

import numpy as np

from fahras.index.fields import Fields
from fahras.index.segment import COUNT_BITS, INTEGER, KEY, MOST_COUNTED, Segment, labelled
from fahras.index.terms import CONCEPT, COUNTED, FORM, KIND_BITS, KINDS, LEMMA, MARKS, ROOT, STOP, key, number_of
from fahras.knowledge.arrays import Array, Ragged, run_starts


def _among(*kinds: str) -> Array:
    return np.isin(np.arange(KIND_BITS + 1), [KINDS[kind] for kind in kinds])


_IS_PLACED, _IS_MARK = _among(LEMMA, STOP), _among(*MARKS)
# Marked lemmas and concepts share the length of a document's words. With lengths of their own, which most documents
# may lack, BM25 would take the few that have them for very long ones.
_IS_WORD = _among(FORM, ROOT, CONCEPT, *MARKS)


def inverted(documents: Sequence[Fields], ended: Sequence[int]) -> Segment:
    count = len(documents)
    keys, slots = _occurrences([document.words for document in documents])
    is_placed = _IS_PLACED.take(keys & KIND_BITS)
    places = is_placed.cumsum() - 1 + slots
    lemma_lengths = np.bincount(slots[is_placed], minlength=count)
    others = [_occurrences([b"".join(map(key, document.labels)) for document in documents])]
    others += [_marked(mark, [document.marked[at] for document in documents]) for at, mark in enumerate(MARKS)]
    keys, slots = (np.concatenate(column) for column in zip((keys, slots), *others, strict=True))

    keys, rows, order = _by_key(keys)
    kinds = (keys & KIND_BITS).take(rows)
    placed = _IS_PLACED.take(kinds).nonzero()[0]
    positions = _ragged(rows.take(placed), places.take(order.take(placed)), len(keys))

    slots = slots.take(order)
    firsts = run_starts(rows << 32 | slots)
    counts = np.diff(firsts, append=len(slots))
    rows, slots, kinds = rows.take(firsts), slots.take(firsts), kinds.take(firsts)
    counts[_IS_MARK.take(kinds)] = 1
    word_lengths = np.bincount(slots, counts * _IS_WORD.take(kinds), count).astype(INTEGER)
    scored = kinds != KINDS[STOP]
    postings = _ragged(rows[scored], (slots << COUNT_BITS | np.minimum(counts, MOST_COUNTED))[scored], len(keys))

    counted = {label for document in documents for label in document.labels if label[0] == COUNTED}
    label_keys, label_text = labelled({label: number_of(label) for label in counted})
    return Segment(
        np.array([document.number for document in documents], KEY),
        np.array(ended, KEY),
        keys,
        label_keys,
        np.array([document.day for document in documents], INTEGER),
        word_lengths,
        lemma_lengths,
        postings,
        positions,
        label_text,
    )


def _occurrences(documents: Sequence[bytes]) -> tuple[Array, Array]:
    """Every key, and its document's slot."""
    slots = np.arange(len(documents)).repeat(np.fromiter(map(len, documents), np.intp) // KEY.itemsize)
    return np.frombuffer(b"".join(documents), KEY), slots


def _marked(mark: str, documents: Sequence[bytes]) -> tuple[Array, Array]:
    keys, slots = _occurrences(documents)
    is_lemma = keys & KIND_BITS == KINDS[LEMMA]
    return keys[is_lemma] & ~KIND_BITS | KINDS[mark], slots[is_lemma]


def _by_key(keys: Array) -> tuple[Array, Array, Array]:
    """The distinct keys and, in the order of a stable sort, each occurrence's row among them and its former place.

    Two of NumPy's quick sorts take a third of the time of its stable one.
    """
    order = keys.argsort()
    ordered = keys.take(order)
    firsts = run_starts(ordered)
    rows = np.arange(len(firsts)).repeat(np.diff(firsts, append=len(keys)))
    return ordered.take(firsts), rows, np.sort(rows << 32 | order) & 0xFFFFFFFF


def _ragged(rows: Array, values: Array, height: int) -> Ragged:
    offsets = np.zeros(height + 1, INTEGER)
    np.bincount(rows, minlength=height).cumsum(out=offsets[1:])
    return Ragged(offsets, values.astype(INTEGER))
