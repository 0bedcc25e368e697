"""`threadkeep threads`: the operator's view of conversations."""

import typer

from bot.cli.threads import listing, messages, state

app = typer.Typer(help="Look into conversations, and move or erase them.", no_args_is_help=True)

app.command("list")(listing.list_)
app.command()(state.show)
app.command()(state.history)
app.command()(messages.search)
app.command()(messages.export)
app.command("import")(messages.import_)
app.command()(messages.forget)
