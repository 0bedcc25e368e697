import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from pydantic import ValidationError
from yarl import URL

from adapters.base import Refused, Unavailable
from adapters.slack.manifest import MANIFEST, create_url
from adapters.slack.settings import SlackSettings
from tests.adapters.slack.harness import adapter_for

ROOT = Path(__file__).parents[3]


async def problems(adapter):
    return {finding.check: finding for finding in await adapter.check() if finding.status != "ok"}


async def test_a_sound_set_up_passes_and_nothing_is_posted(slack):
    assert [finding.status for finding in await adapter_for(slack).check()] == ["ok"] * 5
    assert slack.calls == ["auth.test", "apps.connections.open"]


async def test_what_an_older_app_lacks_is_named_without_a_failure(slack):
    [finding] = [each for each in await adapter_for(slack).check() if each.check == "Slack buttons"]
    assert finding.status == "ok"
    assert "Interactivity" in finding.detail
    assert "member_joined_channel" in finding.detail


async def test_an_app_that_cannot_read_reactions_is_told_what_to_add(slack):
    slack.scopes.remove("reactions:read")
    [finding] = (await problems(adapter_for(slack))).values()
    assert finding.status == "warning"
    assert all(name in finding.fix for name in ("reactions:read", "reaction_added", "reaction_removed"))


async def test_swapped_tokens_are_each_named_with_a_fix(slack):
    swapped = adapter_for(slack, **dict(zip(slack.env, reversed(slack.env.values()), strict=True)))
    found = await problems(swapped)
    assert "xoxb-" in found["Slack bot token"].fix
    assert "xapp-" in found["Slack app token"].fix
    with pytest.raises(Refused, match="SLACK_BOT_TOKEN"):
        await swapped.check_bot_token()
    with pytest.raises(Refused, match="SLACK_APP_TOKEN"):
        await swapped.check_app_token()


async def test_an_outage_is_not_blamed_on_the_token(slack):
    slack.fail("auth.test", 503, times=2)
    assert "network" in (await problems(adapter_for(slack)))["Slack bot token"].fix
    with pytest.raises(Unavailable):
        await adapter_for(slack).check_bot_token()


async def test_missing_scopes_and_other_connections_are_found(bot, slack):
    slack.scopes -= {"files:read", "im:write"}
    found = await problems(adapter_for(slack))
    assert found["Slack scopes"].detail == "Missing: files:read, im:write."
    assert found["Slack connections"].status == "warning"


@pytest.mark.parametrize("wrong", [{"api_url": "slack.com"}, {"api_url": "http://x:y"}, {"reply": "thread"}])
def test_wrong_settings_are_rejected(wrong):
    with pytest.raises(ValidationError):
        SlackSettings(**wrong)


def test_the_docs_and_the_link_hold_the_manifest():
    pasted = re.search(
        r"```yaml\n(display_information.*?)```", (ROOT / "docs/slack.md").read_text(), re.DOTALL
    )
    assert yaml.safe_load(pasted[1]) == MANIFEST
    assert json.loads(URL(create_url()).query["manifest_json"]) == MANIFEST


def test_settings_and_manifest_load_without_the_sdk():
    code = (
        "import sys, adapters.slack.settings, adapters.slack.manifest; sys.exit('slack_sdk' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
