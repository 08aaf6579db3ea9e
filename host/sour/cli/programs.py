"""Commands that serve other programs."""

import importlib.util

import click
from click.shell_completion import get_completion_class


@click.command()
def mcp() -> None:
    """Let an assistant search and read the library, over MCP on standard input and output."""
    if not importlib.util.find_spec("mcp"):
        raise click.ClickException(
            "The MCP SDK is not installed. In a clone, run `uv tool install '.[mcp]'`."
        )
    from sour.cli.assistant import server

    server.run()


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes `sour` in a shell.

    \b
    bash, in ~/.bashrc:  eval "$(sour completion bash)"
    zsh, in ~/.zshrc:    eval "$(sour completion zsh)"
    fish, once:          sour completion fish > ~/.config/fish/completions/sour.fish
    """
    kind = get_completion_class(shell)
    assert kind
    click.echo(kind(context.find_root().command, {}, "sour", "_SOUR_COMPLETE").source())
