"""Who is asking, and what they own. There are no accounts, only secrets that are stored hashed."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from engine import InputError, Mistake
from engine.errors import Code
from pokersite.sharing.models import Owned, Receipt, Record
from pokersite.web.proxies import client_of

KEY_HEADER = "Idempotency-Key"
KEY_FIELD = "request_key"
KEY_LENGTHS = range(16, 256)

_KEY_LIFE = timedelta(days=1)
_COOKIE = "pokersite_browser"
_YEAR = 366 * 86400


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """The secrets are long and random, so a fast hash without salt is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class KeyReusedError(Exception):
    """The key came before, with other content."""


@dataclass(frozen=True)
class RequestKey:
    """A random key that makes a request safe to repeat. `content_hash` tells what it asked for."""

    secret: str
    route: str
    content_hash: str

    def derive(self, purpose: str) -> str:
        """A secret that the key gives again and again, so that it need not be stored."""
        return hmac.new(digest(self.secret).encode(), purpose.encode(), "sha256").hexdigest()

    @property
    def receipts(self) -> Any:
        return Receipt.objects.filter(key_hash=digest(self.derive(self.route)))


@dataclass(frozen=True)
class Client:
    """Limits and fairness go by `address`. `browser_secret` is a visitor's cookie."""

    address: str
    browser_secret: str | None = None
    key: RequestKey | None = None

    @classmethod
    def of_api(cls, request: HttpRequest, body: Mapping[str, Any] | None = None) -> "Client":
        """With the `body`, its key is heeded. May raise `InputError`."""
        secret = request.headers.get(KEY_HEADER)
        if body is None or secret is None:
            return cls(client_of(request))
        if len(secret) not in KEY_LENGTHS:
            detail = f"{KEY_HEADER} must have {KEY_LENGTHS[0]} to {KEY_LENGTHS[-1]} characters."
            raise InputError([Mistake(KEY_HEADER, Code.INVALID_OPTION, detail)])
        return cls(client_of(request), key=RequestKey(secret, request.path, _content_hash(body)))

    @classmethod
    def of_browser(cls, request: HttpRequest) -> "Client":
        """A browser without the cookie gets a new secret, which `remember` hands to it.

        A form that was changed and sent again is another request, although its key is the same.
        """
        key = None
        if len(secret := request.POST.get(KEY_FIELD, "")) in KEY_LENGTHS:
            fields = {**dict(request.POST.lists()), **dict(request.FILES.lists())}
            content_hash = _content_hash(fields | {"csrfmiddlewaretoken": None})
            key = RequestKey(secret, f"{request.path} {content_hash}", content_hash)
        # Both halves of a newcomer's double click must end up with the same cookie.
        first_secret = key.derive("browser") if key else new_secret()
        return cls(client_of(request), request.COOKIES.get(_COOKIE) or first_secret, key)

    @property
    def browser_hash(self) -> str | None:
        return digest(self.browser_secret) if self.browser_secret else None

    def owns(self, record: Record) -> bool:
        mine = self.browser_hash
        return mine is not None and isinstance(record, Owned) and record.browser_hash == mine

    def adopt(self, record: Owned) -> str:
        """Become the owner, and return the token. Call it in the transaction that saves it."""
        token = self.key.derive(record.id) if self.key else new_secret()
        record.browser_hash, record.owner_hash = self.browser_hash, digest(token)
        if self.key:
            Receipt.objects.create(
                key_hash=digest(self.key.derive(self.key.route)),
                content_hash=self.key.content_hash,
                record_id=record.id,
                expires_at=timezone.now() + _KEY_LIFE,
            )
        return token

    def once(self, make: Callable[[], tuple[Owned, str]]) -> tuple[Any, str]:
        """A record and its token: those that this request made before, or else those of `make`.

        Of two such requests at the same moment, the receipt's primary key lets only one commit.
        """
        try:
            return self._made_before() or make()
        except IntegrityError:
            if earlier := self._made_before():
                return earlier
            raise

    def _made_before(self) -> tuple[Any, str] | None:
        if not (self.key and (receipt := self.key.receipts.first())):
            return None
        if receipt.expires_at > timezone.now():
            if receipt.content_hash != self.key.content_hash:
                raise KeyReusedError
            record = Owned.find(receipt.record_id)
            if record and not (self.browser_secret and record.was_stopped):
                return record, self.key.derive(record.id)
            # A program is told that it is gone. A person who has deleted or stopped it, and sends
            # the form again, wants another.
            if not self.browser_secret:
                raise Http404
        self.key.receipts.filter(record_id=receipt.record_id).delete()
        return None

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


def token_owns(token: str, record: Owned) -> bool:
    return secrets.compare_digest(digest(token), record.owner_hash)


def _content_hash(fields: Mapping[str, Any]) -> str:
    plain = dict(fields.lists()) if isinstance(fields, MultiValueDict) else fields
    return digest(json.dumps(plain, sort_keys=True, default=_file_hash))


def _file_hash(file: "UploadedFile[bytes]") -> str:
    hashed = hashlib.sha256()
    for chunk in file.chunks():
        hashed.update(chunk)
    file.seek(0)
    return hashed.hexdigest()
