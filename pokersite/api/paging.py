"""Cursors, which cost the same on the millionth row as on the first."""

import re
from typing import Any

from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request


class NewestFirst(CursorPagination):
    ordering = "-number"
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500

    def decode_cursor(self, request: Request) -> Cursor | None:
        refusal = ValidationError({"cursor": ["Follow the `next` or `previous` of a page."]})
        try:
            cursor = super().decode_cursor(request)
        except NotFound:
            raise refusal from None
        position: Any = cursor.position if cursor else None
        if position is not None and not re.fullmatch(r"[0-9]{1,18}", position):
            raise refusal
        return cursor


class FileOrder(NewestFirst):
    ordering = "position"
    page_size = 100
