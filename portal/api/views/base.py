"""What the API's views share, and the view for unknown routes."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import generics
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer


class SequenceListView(generics.ListAPIView[Any]):
    """A paginated list whose `get_queryset` may return any sequence."""

    filter_backends = []


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route. Every route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


def paginated_response(
    view: generics.GenericAPIView[Any], rows: Any, serializer_class: type[BaseSerializer[Any]]
) -> Response:
    """Answer with the requested page of `rows`, serialized."""
    page = view.paginate_queryset(rows)
    return view.get_paginated_response(serializer_class(page, many=True).data)
