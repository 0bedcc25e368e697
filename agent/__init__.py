"""The LangGraph agent: what the model is sent, its tools, and its memory."""
