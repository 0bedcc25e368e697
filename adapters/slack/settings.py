"""The `slack` section of the settings."""

from contextlib import suppress
from urllib.parse import urlsplit

from pydantic import field_validator

from adapters.platform import PlatformSettings


class SlackSettings(PlatformSettings):
    """How the bot behaves on Slack."""

    join_public_channels: bool = False
    """Join the public channels that `places` would archive, new ones included. Needs `channels:join`."""

    api_url: str = "https://slack.com/api/"
    """The Web API's address, to be changed for GovSlack and for tests."""

    @field_validator("api_url")
    @classmethod
    def _is_web_address(cls, url: str) -> str:
        with suppress(ValueError):  # its own words can quote a password
            parts = urlsplit(url)
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                return url
        raise ValueError("it must be an http or https address, such as https://slack.com/api/")
