"""A post, a question and a long article are each about what they name to a different degree."""

from fahras.knowledge.reading import Reading

GENRES = ("any", "question", "long")
_ASKING = frozenset(["ما", "ماذا", "ماهو", "ماهي", "من", "متي", "اين", "كيف", "كم", "هل", "اي", "لماذا", "بماذا"])


def genres_of(reading: Reading) -> tuple[float, float, float]:
    """How far the text is of each of GENRES."""
    words = len(reading.words)
    asks = "؟" in reading.text or "?" in reading.text or (words > 0 and reading.words[0].key in _ASKING)
    return 1, asks / (1 + (words / 16) ** 4), words**2 / (words**2 + 100**2)
