"""`threadkeep init`."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import ConfigFile
from bot.errors import SetupError

if TYPE_CHECKING:
    from bot.cli.wizard.draft import SetupDraft


def init(
    discord: Annotated[
        bool | None, typer.Option(help="Set up Discord. Default: ask; in a script, if its token is set.")
    ] = None,
    slack: Annotated[
        bool | None, typer.Option(help="Set up Slack. Default: ask; in a script, if its tokens are set.")
    ] = None,
    provider: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Sets model.provider: openai, anthropic, google or azure."),
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Sets model.name.")] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="Sets model.base_url.")] = None,
    discord_api_url: Annotated[str | None, typer.Option(metavar="URL", help="Sets discord.api_url.")] = None,
    discord_gateway_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Sets discord.gateway_url.")
    ] = None,
    slack_api_url: Annotated[str | None, typer.Option(metavar="URL", help="Sets slack.api_url.")] = None,
    archive: Annotated[
        bool | None,
        typer.Option(help="Archive every channel that the bot is in. Default: ask; in a script, no."),
    ] = None,
    knowledge: Annotated[
        str | None, typer.Option(metavar="PATH|URL", help="A folder, a file or a site to answer from.")
    ] = None,
    no_input: Annotated[bool, typer.Option("--no-input", help="Ask nothing, even in a terminal.")] = False,
    no_check: Annotated[
        bool, typer.Option("--no-check", help="Try neither the tokens nor the model.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the settings file, and update .env, without asking.")
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Set up the platforms, the model and what to answer from, step by step.

    It checks each token, prints the links that you need, and writes config.yaml and a private .env. Without a
    terminal it asks nothing, and takes DISCORD_BOT_TOKEN, SLACK_BOT_TOKEN, SLACK_APP_TOKEN and the
    provider's key, such as OPENAI_API_KEY, from the environment.
    """
    from bot.app import telemetry
    from bot.cli.wizard.draft import SetupDraft
    from bot.cli.wizard.sources import knowledge_source
    from bot.config.load import DEFAULT_FILE

    values: dict[str, dict[str, Any]] = {
        "model": {"provider": provider, "name": model, "base_url": base_url},
        "discord": {"api_url": discord_api_url, "gateway_url": discord_gateway_url},
        "slack": {"api_url": slack_api_url},
        "knowledge": {"docs": knowledge_source(knowledge or "")},
    }
    asking, shell = sys.stdin.isatty() and not no_input, dict(os.environ)
    draft = SetupDraft((config or DEFAULT_FILE).expanduser(), asking, not no_check, values)
    _make_way(draft, force=force)
    telemetry.configure(draft.config().settings.log.model_copy(update={"level": "error"}))
    _gather(draft, {"discord": discord, "slack": slack}, archive)
    draft.write()
    _say_what_next(draft, config, shell)


def _make_way(draft: "SetupDraft", *, force: bool) -> None:
    for path, change in ((draft.file, "Replace it"), (draft.env_file, "Update the tokens in it")):
        if path.is_dir():
            raise SetupError(f"{path} is a folder: give --config the path of a file, like bot/config.yaml.")
        if force or not path.exists():
            continue
        if not (draft.asking and typer.confirm(f"{path} exists. {change}?", default=_sets_nothing(path))):
            raise SetupError(f"{path} exists, so nothing was written: add --force to {change.lower()}.")


def _sets_nothing(path: Path) -> bool:
    """Whether a file holds only comments and names without values, as the examples in a checkout do."""
    lines = path.read_bytes().splitlines()
    return all(re.fullmatch(rb"\s*(\w+[:=])?\s*(#.*)?", line) for line in lines)


def _gather(draft: "SetupDraft", flags: dict[str, bool | None], archive: bool | None) -> None:
    from adapters.registry import HOSTED
    from bot.cli.wizard import platforms, sources

    wanted = [each for each in HOSTED if platforms.wanted(draft, each, flags.get(each.name))]
    for platform in wanted:
        platforms.set_up(draft, platform)

    from bot.cli.wizard.model import set_up_model

    set_up_model(draft)
    sources.set_up_sources(draft, [each.name for each in wanted], archive)


def _say_what_next(draft: "SetupDraft", file: Path | None, shell: dict[str, str]) -> None:
    typer.echo(f"\nWrote {draft.file} and {draft.env_file}.")
    for name, value in draft.secrets.items():
        if shell.get(name, "").strip() not in ("", value):
            typer.echo(f"The {name} in your shell would win over the one in .env: unset it.")
    option = f" --config {shlex.quote(str(file))}" if file else ""
    start = "run" if any(name.endswith("_TOKEN") for name in draft.secrets) else "chat"
    typer.echo(f"Next: `threadkeep doctor{option}`, then `threadkeep {start}{option}`.")
