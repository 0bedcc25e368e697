"""`threadkeep doctor`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import AsJson, ConfigFile, load
from bot.cli.output import print_json
from bot.errors import SetupError
from bot.wording import counted

if TYPE_CHECKING:
    from adapters.base import Finding


def doctor(
    timeout: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="How long each check may take.")
    ] = 30,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Check the set-up, and name each fix.

    It checks the settings, the database, the models, the platforms and the tools. It posts nothing, spends a
    few tokens on each model, and exits with 1 if a check fails.
    """
    from bot.cli.doctor.findings import print_findings

    findings = _examine(config, timeout)
    failures, warnings = (sum(each.status == kind for each in findings) for kind in ("failure", "warning"))
    if as_json:
        print_json({"ok": not failures, "findings": [asdict(finding) for finding in findings]})
    else:
        print_findings(findings)
        tally = f"{counted(failures, 'failure')}, {counted(warnings, 'warning')}."
        typer.echo(f"\n{tally if failures or warnings else 'All is well.'}")
    raise typer.Exit(1 if failures else 0)


def _examine(file: Path | None, seconds: float) -> list["Finding"]:
    import asyncio

    from adapters.base import Finding
    from bot.cli.doctor.findings import failure

    try:
        config = load(file, "error")
    except SetupError as error:
        return [failure("Settings", str(error), "Correct it, and run `threadkeep doctor` again.")]

    from bot.cli.doctor.checks import examine

    path = config.file
    detail = f"{path} is valid." if path.exists() else f"There is no {path}, so the defaults apply."
    return [Finding("Settings", "ok", detail), *asyncio.run(examine(config, seconds))]
