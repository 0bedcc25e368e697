"""Turning whatever goes wrong in a check into a finding with a fix, and printing findings."""

import asyncio
import re
from collections.abc import Awaitable, Iterable

import typer

from adapters.base import Finding
from agent.models.local import LocalModelError
from agent.settings import ToolSetupError
from bot.cli.output import one_line
from bot.errors import SetupError

_COLOURS = {"ok": "green", "warning": "yellow", "failure": "red"}


def print_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        status = typer.style(f"{finding.status:<8}", fg=_COLOURS[finding.status])
        typer.echo(f"{status} {one_line(finding.check)}: {one_line(finding.detail)}")
        if finding.fix:
            typer.echo(f"{'':<8} Fix: {one_line(finding.fix)}")


def failure(check: str, sentence: str, fix: str) -> Finding:
    """Split an error into its cause and the fix after its colon or full stop. If it has none, use `fix`."""
    if parts := re.fullmatch(r"(.+)(?::|\.(?= [A-Z])) (.+)", sentence):
        sentence, fix = f"{parts[1]}.", re.sub(r"^[a-z]+\b(?![._])", lambda word: word[0].title(), parts[2])
    return Finding(check, "failure", sentence, fix)


def failed(findings: Iterable[Finding]) -> bool:
    return any(finding.status == "failure" for finding in findings)


async def attempt(name: str, setting: str, check: Awaitable[list[Finding]], seconds: float) -> list[Finding]:
    """Run a check of what `setting` names, so that it can neither hang nor stop the others."""
    fix = f"Check {setting}, and that what it names is running and can be reached."
    try:
        async with asyncio.timeout(seconds):
            return await check
    except TimeoutError:
        return [Finding(name, "failure", f"There was no answer within {seconds:g} s.", fix)]
    except (SetupError, ToolSetupError, LocalModelError) as error:
        return [failure(name, str(error), fix)]
    except Exception as error:  # its words may hold a secret
        return [Finding(name, "failure", f"The check ended with {type(error).__name__}.", fix)]
