"""The `sour` command. Each subcommand's module is imported only when it runs."""

import importlib
import io
import sys
from typing import Any

import click

from sour.model.errors import SourError
from sour.model.names import one_line
from sour.version import __version__

MODULES = {
    "installation": ("setup", "start", "doctor", "uninstall"),
    "finding": ("search", "related", "not-related", "show"),
    "concepts": ("facets", "classify", "subjects", "compare", "cluster", "sql"),
    "thesaurus": ("thesaurus", "undo"),
    "describing": ("tag", "tags", "note", "describe", "classes"),
    "actions": ("actions",),
    "navigation": ("replay", "sessions", "trails"),
    "exchange": ("import", "export", "backup", "restore", "sync"),
    "robot": ("crawl", "fetch"),
    "collections": ("collections",),
    "structure": ("structure",),
    "conversations": ("conversation", "track", "updates"),
    "pings": ("ping", "pings"),
    "directory": ("directory", "serve"),
    "programs": ("mcp", "completion"),
    "keeping": ("status", "stop"),
    "privacy": ("forget", "pause", "resume", "rules"),
}


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        """On Windows a pipe would get the local code page, and a query's `*` the files' names."""
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
        options["windows_expand_args"] = False
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in MODULES.items():
            if cmd_name in names:
                for value in vars(importlib.import_module(f"sour.cli.{module}")).values():
                    if isinstance(value, click.Command) and value.name == cmd_name:
                        return value
        return None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SourError as error:
            raise click.ClickException(one_line(error.message)) from error
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            command = (error.ctx or ctx).command_path
            raise click.UsageError(f"{error.format_message()} See `{command} --help`.") from error


@click.group(cls=_Commands, name="sour")
@click.version_option(__version__, prog_name="sour")
def main() -> None:
    """A private memory of the web."""
