"""The built-in web server."""

import os
import socket
from typing import Any

import ifaddr
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from pokersite.files.limits import MAX_BYTES
from pokersite.web.problems import PROBLEM_TYPE, problem_body

_VIRTUAL_INTERFACES = ("docker", "br-", "virbr")

# Up to here a body is spooled to disk and refused by the site, with a reply that clients reliably
# see. Past it the connection is cut, which a client that is still sending may report as a reset.
_MOST_SPOOLED = 10 * MAX_BYTES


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


def reserve(host: str, port: int) -> socket.socket:
    """Bind without listening, so that a taken port shows before the slow steps of start-up."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except BaseException:
        listener.close()
        raise
    return listener


def listen(listener: socket.socket) -> Any:
    """A server that accepts connections, and answers them once its `run` is called."""
    server: Any = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=settings.WEB_THREADS,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=_MOST_SPOOLED,
        clear_untrusted_proxy_headers=False,  # ProxyMiddleware judges them
        ident="pokersite",
    )
    server.channel_class = _Channel
    return server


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
