"""Slack, through Socket Mode and the Web API. Importing this package loads no SDK."""
