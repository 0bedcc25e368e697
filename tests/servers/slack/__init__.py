"""A loopback Slack: the Web API, files and Socket Mode."""

from tests.servers.slack.server import SlackServer

__all__ = ["SlackServer"]
