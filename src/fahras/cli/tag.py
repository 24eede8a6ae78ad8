from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fahras.cli.bases import kb_option
from fahras.cli.documents import Answer, Documents, in_batches
from fahras.cli.options import Between

if TYPE_CHECKING:
    from fahras.tags.tag import Tag


@click.command("tag")
@in_batches
@kb_option
@click.option("--top", type=click.IntRange(min=1), default=10, show_default=True, help="At most this many tags.")
@click.option("--threshold", type=Between(0, 1), help="Only tags that score at least this.")
@click.option("--kind", type=click.Choice(["concept", "category"]), help="Only tags of this kind.")
@click.option("--exclude", multiple=True, metavar="LABEL|URI", help="Never this tag. Repeat it for more.")
@click.option("--own", is_flag=True, help="Only tags from your own layer over the base.")
@click.option("--model", type=click.Path(path_type=Path), help="Tag as the archive did that this model learnt from.")
@click.option(
    "--method",
    type=click.Choice(["default", "lsa", "lsa-scaled"]),
    default="default",
    help="lsa is the published one.",
)
@click.option("--neighbours", type=click.IntRange(min=1), default=10, show_default=True, help="Articles that lsa uses.")
def command(documents: Documents, kb: Path | None, **options: Any) -> None:
    """Say what a text is about: concepts and categories, best first, each with its evidence.

    Example: fahras tag "زيدان: أخشى أن يسقط ريال مدريد مجددا"
    """
    if options["model"] and options["method"] != "default":
        raise click.UsageError("Give --model or --method, not both.")
    documents.pipe(("label", "kind", "score", "evidence", "uri"), kb, "tag", _answer, **options)


def _answer(tags: list["Tag"]) -> Answer:
    rows = ((t.label, t.kind, t.score, "، ".join(dict.fromkeys(map(str, t.evidence))), t.uri) for t in tags)
    return {"tags": tags}, rows
