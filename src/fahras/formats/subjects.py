"""A vocabulary's subject, whatever the file's format, and the choice among its languages."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

# The languages whose names and acronyms Arabic text quotes in Latin letters.
_QUOTED_LANGUAGES = ("en", "fr")
_PREFERENCE = {"ar": 0, "": 1, "en": 2}


class Wording(NamedTuple):
    text: str
    language: str = ""  # a tag such as ar-EG, or "" for none


class Subject(NamedTuple):
    uri: str
    label: str
    aliases: Sequence[str] = ()
    parents: Sequence[str] = ()  # addresses or labels
    note: str = ""
    related: Sequence[str] = ()  # as parents are named
    notation: str = ""


def choose_names(preferred: Iterable[Wording], others: Iterable[Wording] = ()) -> tuple[str, list[str]]:
    """The label, which is Arabic, else untagged, else English, and the aliases. The label is "" if there is none."""
    labels = sorted(_tidied(preferred), key=_rank)
    if not labels:
        return "", []
    label = labels[0]
    kept = ("ar", "", _primary(label))
    aliases = (name.text for name in (*labels, *_tidied(others)) if _primary(name) in kept or _is_quotable(name))
    return label.text, [alias for alias in dict.fromkeys(aliases) if alias != label.text]


def choose_note(notes: Iterable[Wording]) -> str:
    """The notes in the best language that has any."""
    tidy = _tidied(notes)
    best = min(tidy, key=_rank, default=Wording(""))
    return "\n".join(dict.fromkeys(note.text for note in tidy if note.language == best.language))


def bare_uri(uri: str) -> str:
    """Annif writes an address between angle brackets."""
    uri = uri.strip()
    return uri[1:-1] if uri.startswith("<") and uri.endswith(">") else uri


def _tidied(wordings: Iterable[Wording]) -> list[Wording]:
    return [Wording(" ".join(text.split()), language.lower()) for text, language in wordings if text.strip()]


def _primary(wording: Wording) -> str:
    # A romanised label, tagged ar-Latn, is not one in Arabic letters.
    return wording.language if "-latn" in wording.language else wording.language.partition("-")[0]


def _rank(wording: Wording) -> tuple[int, str]:
    return _PREFERENCE.get(_primary(wording), len(_PREFERENCE)), wording.language


def _is_quotable(name: Wording) -> bool:
    """WhatsApp and FIFA appear in Arabic text; "sport" does not name the subject there."""
    return _primary(name) in _QUOTED_LANGUAGES and name.text != name.text.lower()
