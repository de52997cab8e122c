"""What the OpenAPI schema says of every route."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


class Schema(AutoSchema):
    def get_summary(self) -> str | None:
        """The first sentence of the description, for the list of routes."""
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
        """drf-spectacular forgets that the objects in a list may be null."""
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
