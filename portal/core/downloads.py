"""Responses that are file downloads."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(filename: str, content: str | bytes, content_type: str) -> HttpResponse:
    """A response that a browser saves as a file."""
    disposition = content_disposition_header(True, filename) or "attachment"
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
