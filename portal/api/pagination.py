"""Pagination for the API's lists."""

from typing import Any

from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

LARGEST_OFFSET = 2**31


class ReadAheadPagination(LimitOffsetPagination):
    """Limit and offset pagination, answering with {"results", "next"}.

    It fetches one extra row to learn whether there is a next page, since a COUNT would be slow.
    """

    default_limit = 100
    max_limit = 500

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.request = request
        self.limit = limit = self.get_limit(request) or self.default_limit
        self.offset = offset = min(self.get_offset(request), LARGEST_OFFSET)
        rows = list(queryset[offset : offset + limit + 1])
        self.count = offset + len(rows)
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        following = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": following}
        return {"type": "object", "required": list(properties), "properties": properties}


class WholeLogPagination(ReadAheadPagination):
    """Has pages long enough that a whole game's log fits on one."""

    default_limit = max_limit = 10_000
