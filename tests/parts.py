"""Which tests each target of the Makefile runs. `quick` and `rest` together are all of them."""

from tests.servers.slack import SlackServer

DEPEND_ON_THE_PLATFORM = {
    "test_addressing",
    "test_archive",
    "test_archive_sweep",
    "test_delivery",
    "test_downtime",
    "test_long_answers",
    "test_reading",
    "test_replies",
}
NEED_A_PROGRAM = {"browser", "postgres_url", "postgres_template"}  # fixtures
START_A_BOT = {"stage", "desk", "both"}


def quick(items):
    """All but the slow tests, with one case of each test that starts a bot."""
    chosen = {}
    for item in on_one_platform(items):
        if not (item.get_closest_marker("slow") or NEED_A_PROGRAM.intersection(item.fixturenames)):
            starts_bot = START_A_BOT.intersection(item.fixturenames)
            chosen.setdefault((item.function, _platform(item)) if starts_bot else item, item)
    return list(chosen.values())


def rest(items):
    done = set(quick(items))
    return [item for item in items if item not in done]


def on_one_platform(items):
    """All but the long privacy plays, and the second run of a scenario that is the same on any platform."""
    return [item for item in items if not (item.get_closest_marker("long_play") or _is_second_run(item))]


def _is_second_run(item):
    chooses_platform = any("platform" in mark.args[0] for mark in item.iter_markers("parametrize"))
    is_needed = chooses_platform or item.path.stem in DEPEND_ON_THE_PLATFORM
    return _platform(item) is SlackServer and not is_needed


def _platform(item):
    return item.callspec.params.get("platform") if hasattr(item, "callspec") else None


PARTS = {"quick": quick, "rest": rest, "one-platform": on_one_platform}
