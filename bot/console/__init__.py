"""The operator's web pages: a thin layer on `bot.operations`.

`application` puts them together. `pages/` has the routes, and `templates/` their HTML.
"""
