"""Turns an organiser's action on a competition or a fixture into a route."""

from collections.abc import Callable
from typing import Any, Protocol

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from portal.accounts.identity import player_of
from portal.api.parsing import parsed


class OrganisedViewSet(Protocol):
    def organised(self) -> object:
        """The object that the address names. Refuses anyone but its club's organisers."""

    def retrieve(self, request: Request) -> Response: ...


def for_organisers(
    name: str, run: Callable[..., object], serializer: type[Serializer[Any]] | None, summary: str
) -> Any:
    """Make a route that passes its body to an organiser's action, and returns the object."""

    def route(view: OrganisedViewSet, request: Request, id: str) -> Response:
        subject = view.organised()
        run(subject, player_of(request), **(parsed(serializer, request.data) if serializer else {}))
        return view.retrieve(request)

    route.__name__, route.__doc__ = name, f"{summary} For organisers."
    as_action = action(["post"], detail=True, url_path=name.replace("_", "-"))
    return extend_schema(request=serializer)(as_action(route))
