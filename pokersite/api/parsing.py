"""Reading request bodies."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from engine import InputError, Mistake

MAX_NESTING = 16
_LONGEST_NUMBER = 100


class AlwaysJSON(DefaultContentNegotiation):
    """There is one format, so no `Accept` header is a reason to refuse."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class CarefulJSONParser(BaseParser):
    """Refuses what `json` would take in silence: NaN, a key given twice, endless nesting."""

    media_type = "application/json"
    takes: type | tuple[type, ...] = dict

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = load_json(stream.read(), field="")
        if not isinstance(body, self.takes):
            raise InputError([Mistake("", "malformed_json", "The body must be a JSON object.")])
        return body


class ObjectOrListParser(CarefulJSONParser):
    takes = (dict, list)


def load_json(text: bytes | str, *, field: str) -> Any:
    too_deep = f"it is nested more than {MAX_NESTING} deep"
    try:
        value = json.loads(
            text, parse_constant=_no_constant, parse_int=_short_int, object_pairs_hook=_unique_keys
        )
        if _is_too_deep(value):
            raise ValueError(too_deep)
    except (ValueError, RecursionError) as error:
        cause = too_deep if isinstance(error, RecursionError) else error
        mistake = Mistake(field, "malformed_json", f"The JSON cannot be read: {cause}.")
        raise InputError([mistake]) from None
    return value


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _short_int(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise ValueError(f"a number has more than {_LONGEST_NUMBER} digits")
    return int(digits)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f'the key "{key}" appears twice')
    return found


def _is_too_deep(value: Any, room: int = MAX_NESTING) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return room == 0 or any(_is_too_deep(part, room - 1) for part in parts)
