"""`fahras serve`."""

from pathlib import Path
from typing import Any

import click

from fahras.cli.bases import kb_option
from fahras.cli.index import index_option


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback requires a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
@kb_option
@index_option
@click.option(
    "--model",
    "models",
    type=click.Path(path_type=Path),
    multiple=True,
    help="A folder that `fahras train` made. Repeat it for more; the first of each kind is the default.",
)
@click.option("--token", envvar="FAHRAS_TOKEN", show_envvar=True, help="The secret that every client must send.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, show_default=True, help="Processes to use.")
@click.option("--allow-learn", is_flag=True, help="Let Annif's `learn` route store documents in the index.")
@click.option("--allow-host", "allowed_hosts", multiple=True, metavar="NAME", help="A name that a proxy passes on.")
@click.option("--allow-origin", "allowed_origins", multiple=True, metavar="URL", help="A site whose pages may call.")
@click.option("--access-log", is_flag=True, help="Log each request's route, status and time.")
def command(folder: Path | None, **options: Any) -> None:
    """Start the editor and the HTTP service.

    Example: fahras serve --index archive --model news-tags
    """
    from fahras.server.settings import Settings

    settings = Settings(index=folder, **options)
    from fahras.server.running import serve

    serve(settings, lambda url: click.echo(f"Fahras is at {url} and its API under /docs. Ctrl-C stops it.", err=True))
