"""The entry point: finds the subcommand and turns errors into sentences."""

import gc
import importlib
import logging
import sys
from typing import Any

import click

from polarity_assets.errors import PolarityError
from polarity_assets.progress import log
from polarity_assets.safe_text import terminal_text

COMMANDS = [
    "demo", "init", "import", "harvest", "build", "status", "terms", "explain", "score", "study",
    "export", "evaluate", "compare", "train", "report", "ui",
]  # fmt: skip


class _Commands(click.Group):
    """Each subcommand is `command` in cli/NAME_command.py, imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"polarity_assets.cli.{cmd_name}_command").command

    def invoke(self, ctx: click.Context) -> Any:
        # By default Python looks for garbage every 700 objects, which slows the loading of libraries.
        gc.set_threshold(100_000)
        handler = logging.StreamHandler(sys.stderr)
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        log.propagate = False
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except PolarityError as error:
            raise click.ClickException("\n".join(map(terminal_text, str(error).split("\n")))) from None
        except RuntimeError as error:
            # This is how DuckDB reports Ctrl-C.
            if str(error) == "Query interrupted":
                raise click.Abort from None
            raise
        except OSError as error:
            raise click.ClickException(f"{error}. Check the path, its permissions and free space.") from None
        finally:
            log.removeHandler(handler)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="polarity", prog_name="polarity")
def main() -> None:
    """Learn a financial sentiment dictionary from how stock prices reacted to the news."""
