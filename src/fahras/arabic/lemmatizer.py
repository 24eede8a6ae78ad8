"""The lemmas of running text, without the rest of the analysis."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import chain

from fahras.arabic import tokens
from fahras.arabic.common_lemmas import Lemmas, common_lemmas
from fahras.arabic.lexicon.compiled import lexicon
from fahras.arabic.lexicon.ranking import as_typed, candidates, has_one_lemma, is_arabic
from fahras.arabic.normalize import is_plain, spelling
from fahras.errors import FahrasError

_MOST_CHUNKS_KEPT = 1_000_000  # about 250 MB; 10 million words of Wikipedia have 750,000
_LONGEST_CHUNK_KEPT = 64


def lemmas(text: str) -> list[str]:
    """The lemma of every token, out of context: the same as `analyze_word` gives."""
    return list(chain.from_iterable(map(_lemmas_of_chunks().__getitem__, tokens.chunks(text))))


class _LemmasOfChunks(dict[str, Lemmas]):
    """The lemmas of what stands between two spaces: most of a text is never tokenised."""

    __slots__ = ("_listed",)

    def __init__(self) -> None:
        self._listed: Callable[[str, bool], Lemmas | None] = lambda spelled, has_marks: None
        with suppress(FahrasError):  # a read-only cache may have the lexicon but not this table
            self._listed = common_lemmas().lemma
            self.update(common_lemmas().commonest())

    def __missing__(self, chunk: str) -> Lemmas:
        if not (found := chunk.isalpha() and self._listed(chunk, False)):
            found = self._work_out(chunk)
        if len(self) >= _MOST_CHUNKS_KEPT:
            self.clear()
        if len(chunk) <= _LONGEST_CHUNK_KEPT:
            self[chunk] = found
        return found

    def _work_out(self, chunk: str) -> Lemmas:
        if is_plain(chunk):
            return (_best_lemma(chunk, chunk),)
        if (words := tokens.words(chunk)) == [chunk]:
            spelled = spelling(chunk)
            return self._listed(spelled, True) or (_best_lemma(chunk, spelled),)
        return self[words[0]] if len(words) == 1 else tuple(chain.from_iterable(map(self.__getitem__, words)))


_lemmas_of_chunks = cache(_LemmasOfChunks)


def _best_lemma(typed: str, spelled: str) -> str:
    if not is_arabic(spelled):
        return spelled
    found = candidates(spelled, lexicon())
    if typed != spelled and not has_one_lemma(found):
        found = as_typed(found, typed, spelled)
    return found[0][2].lemma
