"""A server that a release knew goes on being served."""

import pytest

from tests.released.databases import KINDS, RELEASES

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.parametrize("stage", [f"{one}-{kind}" for one in RELEASES for kind in KINDS], indirect=True),
]


@pytest.mark.slow
async def test_a_known_server_stays_though_the_app_is_public_and_its_owner_absent(stage, discord):
    server = discord.platform
    server.public = True
    await server.leave(server.guild.owner)
    assert await stage.ask(discord.lobby, discord.ann, "Well?") == "Re: Well?"
    assert await stage.ask(discord.anns_dm, discord.ann, "Well?") == "Re: Well?"
