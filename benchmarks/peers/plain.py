"""The simplest bot on Threadkeep's libraries, with all their defaults."""

import asyncio
import os
from pathlib import Path

import discord
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from loopback import confine


async def main():
    model = ChatOpenAI(model="loopback", base_url=os.environ["MODEL_URL"], api_key="none")

    async def chatbot(state):
        return {"messages": [await model.ainvoke(state["messages"])]}

    Path("data").mkdir(exist_ok=True)
    async with AsyncSqliteSaver.from_conn_string("data/plain.db") as saver:
        graph = StateGraph(MessagesState).add_node(chatbot).add_edge(START, "chatbot").compile(saver)
        client = discord.Client(intents=discord.Intents.default())

        @client.event
        async def on_message(message):
            if client.user in message.mentions and not message.author.bot:
                config = {"configurable": {"thread_id": str(message.channel.id)}}
                state = await graph.ainvoke({"messages": [("user", message.content)]}, config)
                await message.reply(state["messages"][-1].content)

        await client.start(os.environ["DISCORD_BOT_TOKEN"])


if __name__ == "__main__":
    confine()
    discord.utils.setup_logging()
    asyncio.run(main())
