"""Adapts drf-spectacular, which generates the OpenAPI schema."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers

from games import all_games
from portal.api.serializers.errors import ErrorSerializer
from portal.listings.forms import Filters


class Schema(AutoSchema):
    """Adds a summary and the common error response to every operation."""

    def get_summary(self) -> str | None:
        """Use the first sentence of the description as the summary."""
        return " ".join(self.get_description().split()).partition(". ")[0].rstrip(".") or None

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            content = {"application/json": {"schema": error}}
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
        return operation

    def _map_serializer_field(
        self, field: Any, direction: Any, bypass_extensions: bool = False
    ) -> Any:
        """Mark a list's items as nullable where they are, which drf-spectacular omits."""
        schema = super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        child = field.child if isinstance(field, serializers.ListField) else None
        if isinstance(child, serializers.Serializer) and child.allow_null:
            schema["items"] = {"allOf": [schema["items"]], "nullable": True}
        return schema


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "portal.api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class SiteScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "portal.api.authentication.SiteAuthentication"
    name = "login"


V = TypeVar("V")


def filter_parameters(filters: type[Filters], **more: Any) -> Callable[[V], V]:
    """Decorate a view to list `game` and a filter form's fields as its query parameters."""
    game = OpenApiParameter("game", required=True, enum=[each.name for each in all_games()])
    parameters = [
        OpenApiParameter(
            name,
            bool if isinstance(field, forms.BooleanField) else str,
            description=str(field.help_text),
        )
        for name, field in filters.base_fields.items()
    ]
    declare: Callable[[Any], Any] = extend_schema(parameters=[game, *parameters], **more)
    return declare
