"""A loopback web site, and what the search servers share with it."""

from aiohttp import web


class Loopback:
    """An async context manager that answers every request with `handle`, at `url`."""

    async def __aenter__(self):
        self.requests = []
        self._runner = web.ServerRunner(web.Server(self._record, handler_cancellation=True))
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *exception):
        await self._runner.cleanup()

    async def _record(self, request):
        self.requests.append(request)
        return await self.handle(request)


class Site(Loopback):
    """Page reading reaches it with `allowed_addresses: [127.0.0.1]`."""

    def __init__(self):
        self.handlers = {}

    def page(self, path, body=b"", media_type="text/html", status=200, **headers):
        """Serve `body` at `path`, and return its address."""

        async def handler(request):
            return web.Response(body=body, status=status, headers={"Content-Type": media_type, **headers})

        self.handlers[path] = handler
        return self.url + path

    def article(self, path, title, text):
        html = f"""<!doctype html><html><head><title>{title}</title><script>track()</script></head><body>
            <nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>
            <article><p>{text}</p></article><footer>Cookie settings</footer></body></html>"""
        return self.page(path, html.encode(), "text/html; charset=utf-8")

    def redirect(self, path, to, **headers):
        return self.page(path, status=302, Location=to, **headers)

    async def handle(self, request):
        handler = self.handlers.get(request.path)
        return await handler(request) if handler else web.Response(status=404)
