"""The lemmas of running text, without the rest of the analysis."""

from functools import cache
from itertools import chain

from fahras.arabic import tokens
from fahras.arabic.common_lemmas import common_lemmas
from fahras.arabic.lexicon.compiled import lexicon
from fahras.arabic.lexicon.ranking import as_typed, candidates, has_one_lemma, is_arabic
from fahras.arabic.normalize import is_plain, spelling

_MOST_CHUNKS_KEPT = 1_000_000  # about 250 MB; 10 million words of Wikipedia have 750,000
_LONGEST_CHUNK_KEPT = 64

Lemmas = tuple[str, ...]


def lemmas(text: str) -> list[str]:
    """The lemma of every token, out of context: the same as `analyze_word` gives."""
    return list(chain.from_iterable(map(_lemmas_of_chunks().__getitem__, tokens.chunks(text))))


class _LemmasOfChunks(dict[str, Lemmas]):
    """The lemmas of what stands between two spaces: most of a text is never tokenised."""

    __slots__ = ("_common", "_shared")

    def __init__(self) -> None:
        self._common = common_lemmas()
        self._shared: dict[Lemmas, Lemmas] = {}  # one copy for all the forms of a lemma
        self.update(self._common.commonest())

    def __missing__(self, chunk: str) -> Lemmas:
        found: Lemmas
        all_letters, shared = chunk.isalpha(), False
        if all_letters and (lemma := self._common.lemma(chunk)):
            found = (lemma,)
        elif all_letters and is_plain(chunk):
            found = (_best_lemma(chunk, chunk),)
        elif (words := tokens.words(chunk)) == [chunk]:
            spelled = spelling(chunk)
            found = (self._common.only_lemma(spelled) or _best_lemma(chunk, spelled),)
        elif len(words) == 1:
            found, shared = self[words[0]], True
        else:
            found = tuple(chain.from_iterable(map(self.__getitem__, words)))
        if len(self) >= _MOST_CHUNKS_KEPT:
            self.clear()
            self._shared.clear()
        if len(chunk) <= _LONGEST_CHUNK_KEPT:
            self[chunk] = found = found if shared else self._shared.setdefault(found, found)
        return found


_lemmas_of_chunks = cache(_LemmasOfChunks)


def _best_lemma(typed: str, spelled: str) -> str:
    if not is_arabic(spelled):
        return spelled
    found = candidates(spelled, lexicon())
    if typed != spelled and not has_one_lemma(found):
        found = as_typed(found, typed, spelled)
    return found[0][2].lemma
