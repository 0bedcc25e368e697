"""Is every message answered once and in order, while processes, platforms and the model all fail?"""
