"""The Slack app that Threadkeep needs, as a manifest."""

import json
from typing import Any
from urllib.parse import quote

SCOPES = (
    "app_mentions:read",
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "files:read",
    "files:write",
    "groups:history",
    "groups:read",
    "im:history",
    "im:read",
    "im:write",
    "mpim:history",
    "mpim:read",
    "reactions:write",
    "usergroups:read",
    "users:read",
)
JOIN_SCOPE = "channels:join"  # only for `join_public_channels`
VOTES_SCOPE = "reactions:read"  # only for votes on answers

EVENTS = (
    "app_mention",
    "app_uninstalled",
    "channel_created",
    "channel_deleted",
    "channel_rename",
    "channel_unarchive",
    "group_deleted",
    "group_rename",
    "member_joined_channel",
    "member_left_channel",
    "message.channels",
    "message.groups",
    "message.im",
    "message.mpim",
    "reaction_added",
    "reaction_removed",
    "subteam_members_changed",
    "tokens_revoked",
    "user_change",
)

MANIFEST: dict[str, Any] = {
    "display_information": {
        "name": "Threadkeep",
        "description": "An assistant that remembers, and knows who is listening.",
    },
    "features": {
        "bot_user": {"display_name": "threadkeep", "always_online": True},
        "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
        "slash_commands": [
            {
                "command": "/threadkeep",
                "description": "Run a Threadkeep command",
                "usage_hint": "help",
                "should_escape": True,
            }
        ],
    },
    "oauth_config": {"scopes": {"bot": sorted((*SCOPES, JOIN_SCOPE, VOTES_SCOPE))}},
    "settings": {
        "socket_mode_enabled": True,
        "interactivity": {"is_enabled": True},
        "event_subscriptions": {"bot_events": list(EVENTS)},
    },
}


def create_url() -> str:
    """The link that opens Slack's "Create an app" dialogue with the manifest filled in."""
    manifest = json.dumps(MANIFEST, separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(manifest, safe='')}"
