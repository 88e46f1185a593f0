"""The built-in web server, and what any other server needs to behave like it."""

import os
import socket
import sys
import threading
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from types import SimpleNamespace
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask, ThreadedTaskDispatcher

from pokersite.files.limits import MAX_BYTES
from pokersite.web.problems import PROBLEM_TYPE, problem_body
from pokersite.web.proxies import client_at, sender
from pokersite.web.shares import THREADS_HELD_PER_FREE

_VIRTUAL_INTERFACES = ("docker", "br-", "virbr")

# Up to here a body is spooled to disk and refused by the site, with a reply that clients reliably
# see. Past it the connection is cut, which a client that is still sending may report as a reset.
_MOST_SPOOLED = 10 * MAX_BYTES
_BLOCK_BYTES = 2**16

_MOST_CONNECTIONS = 500
_FILES_FOR_A_CONNECTION = 2  # its socket, and a spooled body or reply
_FILES_FOR_A_THREAD = 3  # SQLite's two, and an upload or a static file
_OTHER_FILES = 48


class _ProblemTask(ErrorTask):
    """What waitress refuses by itself gets the same kind of reply as the rest."""

    def execute(self) -> None:
        request: Any = self.request
        error = request.error
        code = "too_large" if error.code in (413, 431) else "bad_request"
        body = problem_body(error.code, code, f"{error.reason}: {error.body}")
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", PROBLEM_TYPE), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _ProblemTask

    def __init__(self, server: Any, *args: Any, **options: Any) -> None:
        """Near the limit, close an idle connection, which would keep others out for minutes."""
        channels = server.active_channels.values()
        if len(channels) >= server.adj.connection_limit * 0.8:
            idle = [it for it in channels if not (it.requests or it.total_outbufs_len)]
            if idle:
                min(idle, key=lambda it: it.last_activity).will_close = True
        super().__init__(server, *args, **options)


class _FairThreads(ThreadedTaskDispatcher):
    """Gives a free thread to the client that holds the fewest, and never gives one client all."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.set_thread_count(count)
        self._books = threading.Lock()
        self._lines: dict[str, deque[Any]] = defaultdict(deque)
        self._held: Counter[str] = Counter()

    def add_task(self, task: Any) -> None:
        forwarded_for = task.requests[0].headers.get("X_FORWARDED_FOR", "")
        with self._books:
            self._lines[client_at(sender(task.addr[0], forwarded_for))].append(task)
            self._start_due()

    def _start_due(self) -> None:
        while self._lines:
            client = min(self._lines, key=self._held.__getitem__)
            free = len(self.threads) - self._held.total()
            if self._held[client] >= THREADS_HELD_PER_FREE * free:
                return
            channel = self._lines[client].popleft()
            if not self._lines[client]:
                del self._lines[client]
            self._held[client] += 1
            serve = partial(self._serve, client, channel)
            task: Any = SimpleNamespace(service=serve, cancel=channel.cancel)
            super().add_task(task)

    def _serve(self, client: str, channel: Any) -> None:
        try:
            channel.service()
        finally:
            with self._books:
                self._held -= Counter([client])
                self._start_due()


def reserve(host: str, port: int) -> socket.socket:
    """Take the port before the slow steps of start-up. Only listening keeps others off it."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()
    except BaseException:
        listener.close()
        raise
    return listener


def listen(listener: socket.socket) -> Any:
    """A server that accepts connections, and answers them once its `run` is called."""
    files = raise_file_limit() - _OTHER_FILES
    settings.WEB_THREADS = max(1, min(settings.WEB_THREADS, files // 2 // _FILES_FOR_A_THREAD))
    files -= settings.WEB_THREADS * _FILES_FOR_A_THREAD
    server: Any = create_server(
        get_wsgi_application(),
        sockets=[listener],
        _dispatcher=_FairThreads(settings.WEB_THREADS),
        connection_limit=max(10, min(_MOST_CONNECTIONS, files // _FILES_FOR_A_CONNECTION)),
        asyncore_use_poll=True,
        max_request_body_size=_MOST_SPOOLED,
        clear_untrusted_proxy_headers=False,  # ProxyMiddleware judges them
        ident="pokersite",
    )
    server.channel_class = _Channel
    return server


def raise_file_limit() -> int:
    """Allow as many open files as a full server needs, or as the system lets us. Returns the limit.

    macOS starts a process with 256, which a few dozen visitors use up.
    """
    threads: int = settings.WEB_THREADS * _FILES_FOR_A_THREAD
    wanted = _OTHER_FILES + threads + max(threads, _MOST_CONNECTIONS * _FILES_FOR_A_CONNECTION)
    if sys.platform == "win32":
        return wanted
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, most = (wanted if it == resource.RLIM_INFINITY else min(it, wanted) for it in limits)
    if soft < most:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
            return most
    return soft


def with_lengths(site: WSGIApplication) -> WSGIApplication:
    """Django reads only as much as `Content-Length` says, so measure a body sent in chunks."""

    def application(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if environ.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" not in environ:
            return site(environ, respond)
        with SpooledTemporaryFile(settings.MAX_BODY_BYTES) as body:
            while body.tell() < _MOST_SPOOLED and (
                part := environ["wsgi.input"].read(_BLOCK_BYTES)
            ):
                body.write(part)
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return site(environ, respond)

    return application


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that other devices may reach, read from its interfaces."""
    return [
        ip.ip
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_VIRTUAL_INTERFACES)
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
