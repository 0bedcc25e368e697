"""A small community with something on every page."""

from tests.scenarios.archiving import start, talk
from tests.servers.model import Call, Fail
from tests.servers.platform import until


async def populate(stage, ann, bob, general, lounge, **settings):
    platform, model = stage.platform, stage.model
    (stage.folder / "handbook").mkdir()
    (stage.folder / "handbook/staff.md").write_text("# Pricing\n\nDiscounts need the treasurer's consent.")
    (stage.folder / "handbook/broken.pdf").write_bytes(b"")
    await talk(stage, general, bob, "The pricing is 29 euros a month", days_ago=3)
    price = {"price": {"input": 1, "output": 2}, "retries": 0}
    await start(stage, general, knowledge={"handbook": {"path": "handbook"}}, model=price, **settings)
    await until(lambda: stage.knowledge_sources(is_read=True))
    await stage.ask(lounge, ann, "!remember I am vegan")
    model.will(Call("current_time", {"timezone": "UTC"}), "It is 29 euros a month [1].")
    await stage.ask(lounge, ann, "What is the pricing?")
    model.will(Fail(503))
    await stage.ask(lounge, bob, "And for students?")
    await stage.ask(lounge, ann, "!remind in 2h Water the beans")
    await stage.ask(platform.dm(ann), ann, "I have asthma")
    await stage.ask(platform.dm(ann), ann, "!remind in 2h Take the pills")
