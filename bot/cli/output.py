"""Printing. What people wrote stays text, and nothing is cut or wrapped, so ids can be copied."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import typer

Cell = str | int | float | None


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    columns = [_column(heading, [row[index] for row in rows]) for index, heading in enumerate(headings)]
    top, *lines = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    typer.secho(top, bold=True)
    for line in lines:
        typer.echo(line)


def print_block(title: str, text: str) -> None:
    """Print a title and its text, which is indented so that it cannot pass for another title."""
    from adapters.text import printable

    typer.secho(f"\n{one_line(title)}", bold=True)
    for line in printable(text).splitlines():
        typer.echo(f"    {line}")


@contextmanager
def progress(doing: str, size: int) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal. Elsewhere that would show only at the end, so print a line at each tenth."""
    from rich.console import Console
    from rich.progress import Progress

    console, tenths = Console(stderr=True), 0

    def log(done: int) -> None:
        nonlocal tenths
        if (reached := done * 10 // max(size, 1)) > tenths:
            tenths = reached
            typer.echo(f"{doing}: {tenths * 10}%", err=True)

    if not console.is_terminal:
        yield log
        return
    with Progress(console=console) as bar:
        task = bar.add_task(doing, total=size)
        yield lambda done: bar.update(task, completed=done)


def one_line(text: str) -> str:
    from adapters.text import printable

    return " ".join(printable(text).splitlines()).replace("\t", " ")


def short_time(iso: str | None) -> str | None:
    return iso and iso[:19].replace("T", " ")


def _column(heading: str, cells: Sequence[Cell]) -> list[str]:
    from rich.cells import cell_len

    texts = [heading.upper(), *map(_text, cells)]
    width = max(map(cell_len, texts))
    numeric = any(isinstance(cell, int | float) for cell in cells)
    gaps = (" " * (width - cell_len(text)) for text in texts)
    return [gap + text if numeric else text + gap for gap, text in zip(gaps, texts, strict=True)]


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:,.4f}"
    return f"{cell:,}" if isinstance(cell, int) else one_line(cell or "-")
