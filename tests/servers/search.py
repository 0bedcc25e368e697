"""Loopback Tavily and SearXNG. Both give `results` for any query, and note it in `queries`.

async with Tavily() as tavily:  # tools.tavily_url is tavily.url, and TAVILY_API_KEY is tavily.key
async with Searxng() as searxng:  # tools.searxng_url is searxng.url
"""

from aiohttp import web

from tests.servers.web import Loopback

RESULTS = (
    {"title": "Tides in Porto", "url": "https://tides.example/porto", "content": "High tide is at 14:05."},
    {"title": "Porto harbour", "url": "https://harbour.example/", "content": "The bar closes in storms."},
)


class Tavily(Loopback):
    key = "tvly-loopback-key"

    def __init__(self, results=RESULTS):
        self.results = list(results)
        self.queries = []
        self.fail_with = None  # 429: too fast; 432: the plan's limit; 433: the pay-as-you-go limit; 500

    async def handle(self, request):
        if (request.method, request.path) != ("POST", "/search"):
            return web.json_response({"detail": "Not Found"}, status=404)
        if request.headers.get("Authorization") != f"Bearer {self.key}":
            return self._error(401, "Unauthorized: missing or invalid API key.")
        if self.fail_with:
            return self._error(self.fail_with, "The request cannot be served.")
        asked = await request.json()
        if not 0 < len(asked.get("query", "")) <= 400:
            return self._error(400, "The query is missing or too long.")
        self.queries.append(asked["query"])
        results = [{**result, "score": 0.8, "raw_content": None} for result in self.results]
        return web.json_response(
            {
                "query": asked["query"],
                "answer": None,
                "images": [],
                "results": results[: asked.get("max_results", 5)],
                "response_time": 0.4,
                "request_id": "00000000-0000-4000-8000-000000000000",
            }
        )

    def _error(self, status, sentence):
        return web.json_response({"detail": {"error": sentence}}, status=status)


class Searxng(Loopback):
    def __init__(self, results=RESULTS):
        self.results = list(results)
        self.queries = []
        self.fail_with = None  # 429: the limiter; 500
        self.formats = ["html", "json"]  # a new instance has only html
        self.unresponsive_engines = []  # pairs of engine and reason

    async def handle(self, request):
        if request.path != "/search":
            return web.Response(status=404, text="Page not found", content_type="text/html")
        if self.fail_with:
            return web.Response(status=self.fail_with)
        wanted = request.query.get("format", "html")
        if wanted not in self.formats:
            return web.Response(status=403, text="<h1>Forbidden</h1>", content_type="text/html")
        if wanted == "html":
            return web.Response(text="<title>SearXNG</title>", content_type="text/html")
        if not request.query.get("q"):
            return web.json_response({"error": "No query"}, status=400)
        self.queries.append(request.query["q"])
        return web.json_response(
            {
                "query": request.query["q"],
                "results": [{**result, "engine": "brave", "score": 1.0} for result in self.results],
                "answers": [],
                "corrections": [],
                "infoboxes": [],
                "suggestions": [],
                "unresponsive_engines": self.unresponsive_engines,
            }
        )
