"""Who is asking, and what they own. There are no accounts, only secrets that are stored hashed."""

import hashlib
import secrets
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from pokersite.jobs.models import Job

_COOKIE = "pokersite_browser"
_YEAR = 366 * 86400


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """The secrets are long and random, so a fast hash without salt is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Client:
    """Limits and fairness go by `address`. `browser_secret` is a visitor's cookie."""

    address: str
    browser_secret: str | None = None

    @classmethod
    def of_api(cls, request: HttpRequest) -> "Client":
        return cls(_address(request))

    @classmethod
    def of_browser(cls, request: HttpRequest) -> "Client":
        """A browser without the cookie gets a new secret, which `remember` hands to it."""
        return cls(_address(request), request.COOKIES.get(_COOKIE) or new_secret())

    @property
    def browser_hash(self) -> str | None:
        return digest(self.browser_secret) if self.browser_secret else None

    def owns(self, job: Job) -> bool:
        return job.browser_hash is not None and job.browser_hash == self.browser_hash

    def remember(self, response: HttpResponseBase) -> None:
        """Set the cookie for a year from now."""
        if self.browser_secret:
            response.set_cookie(
                _COOKIE,
                self.browser_secret,
                max_age=_YEAR,
                httponly=True,
                samesite="Lax",
                secure=settings.SESSION_COOKIE_SECURE,
            )


def token_owns(token: str, job: Job) -> bool:
    return secrets.compare_digest(digest(token), job.owner_hash)


def _address(request: HttpRequest) -> str:
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "local"  # a Unix socket
    if isinstance(address, IPv6Address):
        # One subscriber holds a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
