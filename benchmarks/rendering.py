"""Times the rendering of awkward texts at several sizes, and judges how time and output grow.

python -m benchmarks.rendering
"""

import argparse
import gc
import sys
import time
from math import isqrt

from adapters.discord import parts as discord
from adapters.slack import rendering as slack
from benchmarks.checks import add_tiny_flag

SIZES, TINY_SIZES = (4_000, 16_000, 64_000), (4_000, 8_000)
RUNS = 2
MOST_GROWTH = 2.5  # in time a character, between the last two sizes; quadratic work gives 4
MOST_OUTPUT = 2  # characters out for each one in
TOO_QUICK_TO_JUDGE = 0.01  # seconds

HEADER = "| a | b |\n|---|---|\n"


def repeated(unit, before="", after=""):
    return lambda size: before + unit * (size // len(unit)) + after


def columns(count):
    return "| a " * count + "|\n" + "|---" * count + "|\n"


# Each makes a text of about the given size.
KINDS = {
    "prose": repeated("A sentence of some size. And one more.\n\n"),
    "one long cell": lambda size: HEADER + f"| {'x' * (size // 2)} | y |\n" + "| c | d |\n" * (size // 20),
    "many columns": lambda size: columns(size // 12) + "| c " * (size // 12) + "|",
    "many columns, short rows": lambda size: columns(size // 16) + "| c |\n" * (size // 12),
    "many tables": repeated(HEADER + "| c | d |\n\n"),
    "long header": repeated(f"| {'c' * 700} | d |\n", f"| {'h' * 1250} | b |\n|---|---|\n"),
    "brackets in a cell": repeated("[", HEADER + "| ", " | d |"),
    "headed paragraphs": repeated("## Title\n\nSome words.\n\n"),
    "dividers": repeated("---\n"),
    "deep quotes": repeated("> " * 50 + "a\n"),
    "interrupted quotes": repeated("> # a|\n`b`\n"),
    "deep lists": lambda size: "".join("  " * depth + "- `a`|\n" for depth in range(isqrt(size))),
    "code in a deep quote": repeated("x", "> " * 15 + "```\n" + "> " * 15),
    "long fence marks": repeated("x " * 20 + "\n", "`" * 660 + "\n"),
    "backticks": repeated("`", "a "),
    "backtick runs": lambda size: "".join("a" + "`" * run for run in range(1, isqrt(2 * size))),
    "escaped backticks": repeated("\\`` "),
    "brackets": repeated("[("),
    "unfinished links": repeated("[a](http://a.example/b "),
    "schemes": repeated("http://"),
    "dotted host": repeated("a.", "http://"),
    "links in Chinese": repeated("请看https://a.example/doc，里面有全部步骤。"),
    "pings": repeated("<!here> <@U1> "),
    "spaces": repeated("a\n" + " " * 1900),
}


def measure(render, text):
    """The least processor time of a few runs, and the output's size against the text's."""
    times = []
    for _ in range(RUNS):
        gc.collect()
        started = time.process_time()
        parts = render(text)
        times.append(time.process_time() - started)
    return min(times), sum(map(len, parts)) / len(text)


def main(tiny):
    sizes = TINY_SIZES if tiny else SIZES
    gc.freeze()  # or the collector's walks over the imported libraries would count
    print(f"{'':34}{''.join(f'{size:>11,}' for size in sizes)}  growth  output")
    misses = 0
    for kind, make in KINDS.items():
        texts = [make(size) for size in sizes]
        for platform, render in (("Discord", discord.render), ("Slack", slack.render)):
            times, outputs = zip(*(measure(render, text) for text in texts), strict=True)
            growth = (times[-1] / len(texts[-1])) / (times[-2] / len(texts[-2]))
            is_slow = not tiny and growth > MOST_GROWTH and times[-1] > TOO_QUICK_TO_JUDGE
            missed = is_slow or max(outputs) > MOST_OUTPUT
            misses += missed
            cells = "".join(f"{seconds * 1000:8.1f} ms" for seconds in times)
            print(f"{kind:26}{platform:8}{cells}{growth:8.2f}{max(outputs):8.2f}{'  MISSED' * missed}")
    return 1 if misses else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_tiny_flag(parser)
    sys.exit(main(parser.parse_args().tiny))
