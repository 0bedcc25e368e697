"""The `discord` section of the settings."""

from typing import Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from adapters.platform import PlatformSettings


class DiscordSettings(PlatformSettings):
    any_server: bool = False
    """Serve every server that adds a public app, and not only those that its owner or team is in."""

    api_url: str = Field(default="https://discord.com/api/v10", pattern=r"^https?://\S+$")
    """The address of the REST API, or of a rate-limit proxy in front of it."""

    gateway_url: str = Field(default="wss://gateway.discord.gg", pattern=r"^wss?://\S+$")
    """The address of the gateway."""

    member_role: int | str | None = None
    """The id or name of a role that every member has, so that the channels it can view count as open."""

    shard_count: PositiveInt | None = None
    """The number of shards across all processes, by default what Discord recommends."""

    shard_ids: tuple[NonNegativeInt, ...] | None = Field(default=None, min_length=1)
    """The shards that this process connects, by default all of them."""

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("set shard_count to more than the highest of shard_ids")
        return self
