"""Believing `X-Forwarded-*` headers only as far as the operator's own proxies wrote them."""

from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class ProxyMiddleware(MiddlewareMixin):
    """Puts the real client in `REMOTE_ADDR`, and the public address in every absolute link."""

    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        # A Unix socket has no address, and only this machine can reach it.
        address = meta.get("REMOTE_ADDR") or "127.0.0.1"
        if not _is_trusted(address):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
        # Each proxy appends the address that it saw. Whatever lies further left, the client wrote.
        hops = meta.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        while hops and _is_trusted(address):
            address = hops.pop()
        meta["REMOTE_ADDR"] = address
        if settings.PUBLIC_URL:
            request.get_host()  # refuses a host that is not ours
            meta["HTTP_HOST"] = urlsplit(settings.PUBLIC_URL).netloc


def _is_trusted(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in settings.TRUSTED_PROXIES)
