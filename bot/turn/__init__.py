"""Answering one question, or running one task. Start at `answer`."""
