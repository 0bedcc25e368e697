"""Points a peer's discord.py at the loopback server, and keeps the process from reaching anything else."""

import os
import sys

import discord
import yarl

LOOPBACK = ("127.0.0.1", "::1", "localhost", None)


def confine():
    discord.http.Route.BASE = os.environ["API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["GATEWAY_URL"])
    sys.addaudithook(_refuse_others)


def _refuse_others(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if (host.decode() if isinstance(host, bytes) else host) not in LOOPBACK:
        raise OSError(f"{host} is not on loopback")
