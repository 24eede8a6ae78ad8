"""Keeping segments few, and free of the documents that have been replaced or removed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fahras.index.segment import COUNT_BITS, INTEGER, MOST_COUNTED, Segment, labelled
from fahras.knowledge.arrays import Array, Ragged, distinct, locate, offsets_of, ranges

LARGEST = 4_000_000
"""No stored segments are merged into a larger one, which bounds a write's memory and its wait."""
_SMALLEST = 30_000


def standing(segments: Sequence[Segment]) -> list[Array]:
    """For each segment's documents, whether no later segment has ended them."""
    last_ended_by = np.zeros(max((int(each.ended.max(initial=0)) for each in segments), default=0) + 2, INTEGER)
    for place, segment in enumerate(segments):
        last_ended_by[segment.ended] = place
    return [last_ended_by.take(each.numbers, mode="clip") <= place for place, each in enumerate(segments)]


def extended(segments: Sequence[Segment], added: Sequence[Segment]) -> list[Segment]:
    """`added` become one. A segment joins the next unless it is over twice as large, so a document is seldom copied."""
    segments = [*segments, *added]
    stands = standing(segments)
    sizes = [each.size * (kept.mean() if len(kept) else 1) for each, kept in zip(segments, stands, strict=True)]
    runs: list[slice] = []
    for stop in [*range(1, len(segments) - len(added) + 1), len(segments)]:
        run = slice(runs[-1].stop if runs else 0, stop)
        while runs and _are_worth_joining(sum(sizes[runs[-1]]), sum(sizes[run])):
            run = slice(runs.pop().start, stop)
        runs.append(run)

    result: list[Segment] = []
    for run in runs:
        if run.stop - run.start == 1 and 2 * sizes[run.start] >= segments[run.start].size:
            result.append(segments[run.start])
            continue
        merged = _merged([_only(each.checked(), kept) for each, kept in zip(segments[run], stands[run], strict=True)])
        highest = max((each.numbers.max(initial=0) for each in result), default=0) if len(merged.ended) else 0
        result.append(replace(merged, ended=merged.ended[merged.ended <= highest]))
    return [segment for segment in result if segment.size]


def _are_worth_joining(earlier: float, later: float) -> bool:
    return earlier <= max(2 * later, _SMALLEST) and earlier + later <= LARGEST


def _only(segment: Segment, kept: Array) -> Segment:
    if kept.all():
        return segment
    slots, values = segment.postings.values >> COUNT_BITS, segment.postings.values
    moved = (kept.cumsum(dtype=INTEGER) - 1)[slots] << COUNT_BITS | values & MOST_COUNTED
    postings = _filtered(segment.postings.offsets, moved, kept[slots])
    is_kept, values = kept.repeat(segment.lemma_lengths + 1), segment.positions.values
    positions = _filtered(segment.positions.offsets, (is_kept.cumsum(dtype=INTEGER) - 1)[values], is_kept[values])
    rows = (postings.lengths + positions.lengths).nonzero()[0]
    bounds, keys = np.append(rows, len(segment.keys)), segment.keys[rows]
    labels = zip(segment.labels, segment.label_keys.tolist(), locate(keys, segment.label_keys)[1], strict=True)
    label_keys, label_text = labelled({label: key for label, key, is_used in labels if is_used})
    return Segment(
        segment.numbers[kept],
        segment.ended,
        keys,
        label_keys,
        segment.days[kept],
        segment.word_lengths[kept],
        segment.lemma_lengths[kept],
        Ragged(postings.offsets[bounds], postings.values),
        Ragged(positions.offsets[bounds], positions.values),
        label_text,
    )


def _filtered(offsets: Array, values: Array, kept: Array) -> Ragged:
    return Ragged(offsets_of(kept)[offsets], values[kept])


def _merged(parts: Sequence[Segment]) -> Segment:
    keys = distinct(np.concatenate([part.keys for part in parts]))
    rows = [keys.searchsorted(part.keys) for part in parts]
    slots = [len(part.numbers) << COUNT_BITS for part in parts]
    labels = {label: key for part in parts for label, key in zip(part.labels, part.label_keys.tolist(), strict=True)}
    label_keys, label_text = labelled(labels)
    return Segment(
        np.concatenate([part.numbers for part in parts]),
        distinct(np.concatenate([part.ended for part in parts])),
        keys,
        label_keys,
        np.concatenate([part.days for part in parts]),
        np.concatenate([part.word_lengths for part in parts]),
        np.concatenate([part.lemma_lengths for part in parts]),
        _interleaved([part.postings for part in parts], rows, slots, len(keys)),
        _interleaved([part.positions for part in parts], rows, [int(part.starts[-1]) for part in parts], len(keys)),
        label_text,
    )


def _interleaved(parts: Sequence[Ragged], rows: Sequence[Array], extents: Sequence[int], height: int) -> Ragged:
    """Each part's rows go to the ends of its `rows` in the whole, their values raised by the `extents` before it."""
    lengths = np.zeros(height, np.int64)
    for part, at in zip(parts, rows, strict=True):
        lengths[at] += part.lengths
    offsets = offsets_of(lengths)
    values, ends, shift = np.empty(offsets[-1], INTEGER), offsets.copy(), 0
    for part, at, extent in zip(parts, rows, extents, strict=True):
        values[ranges(ends[at], part.lengths)] = part.values + shift
        ends[at] += part.lengths
        shift += extent
    return Ragged(offsets, values)
