from functools import partial

import click

from fahras.cli.documents import Answer, Documents, in_batches

_COLUMNS = ("text", "lemma", "stem", "root", "pattern", "pos", "clitics", "kind")


@click.command("words")
@in_batches
@click.option("--lemmas", "only_lemmas", is_flag=True, help="Give only the lemmas, out of context. Much faster.")
def command(documents: Documents, only_lemmas: bool) -> None:
    """Give each word's lemma, stem, root, pattern, part of speech and clitics.

    Example: fahras words "وسيكتبونها بالمكتبات"
    """
    if only_lemmas:
        documents.answer_batches(("lemmas",), partial(map, _lemmas))
    else:
        documents.answer_batches(_COLUMNS, partial(map, _analyses))


def _lemmas(text: str) -> Answer:
    from fahras.arabic import lemmas

    found = lemmas(text)
    return {"lemmas": found}, ([" ".join(each)] for each in [found] if each)


def _analyses(text: str) -> Answer:
    from fahras.arabic import analyze_words

    tokens = analyze_words(text)
    rows = (
        (t.text, t.lemma, t.stem, t.root, t.pattern, t.pos, " ".join(t.clitics), _kind(t.stop, t.derived))
        for t in tokens
    )
    return {"tokens": tokens}, rows


def _kind(stop: bool, derived: bool) -> str:
    return "stop word" if stop else "derived" if derived else "not derived"
