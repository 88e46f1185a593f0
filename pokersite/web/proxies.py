"""Who a request is from. `X-Forwarded-*` counts only as far as the operator's proxies wrote it."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

# Some proxies add the client's port, as in 192.0.2.1:50123 or [2001:db8::1]:50123.
_WRAPPED = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


class ProxyMiddleware(MiddlewareMixin):
    """Puts the real client in `REMOTE_ADDR`, and the public address in every absolute link."""

    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        # A Unix socket has no address, and only this machine can reach it.
        peer = meta.get("REMOTE_ADDR") or "127.0.0.1"
        if not _is_trusted(peer):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
        meta["REMOTE_ADDR"] = sender(peer, meta.get("HTTP_X_FORWARDED_FOR", ""))
        if settings.PUBLIC_URL:
            request.get_host()  # refuses a host that is not ours
            meta["HTTP_HOST"] = urlsplit(settings.PUBLIC_URL).netloc


def sender(peer: str, forwarded_for: str) -> str:
    """Each proxy appends the address that it saw. Whatever lies further left, the client wrote."""
    address, hops = peer, forwarded_for.replace(",", " ").split()
    while hops and _is_trusted(address):
        address = hops.pop()
        if wrapped := _WRAPPED.fullmatch(address):
            address = wrapped[1] or wrapped[2]
    return address


def client_at(text: str) -> str:
    """The name by which limits and fairness know an address."""
    address = _address(text)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))  # one subscriber holds a /64
    return str(address or "local")


def client_of(request: HttpRequest) -> str:
    return client_at(request.META.get("REMOTE_ADDR", ""))


def _is_trusted(text: str) -> bool:
    address = _address(text)
    return address is not None and any(address in each for each in settings.TRUSTED_PROXIES)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
