import json

import pytest
from channels.testing import HttpCommunicator

from portal.asgi import application
from portal.core.request_limits import MAX_UPLOAD_BODY
from portal.core.uploads import MEGABYTE
from portal.imports.parsers.limits import MAX_BYTES

pytestmark = pytest.mark.django_db(transaction=True)


async def post(path, content_type):
    length = str(MAX_UPLOAD_BODY + 1).encode()
    headers = [(b"content-type", content_type), (b"content-length", length)]
    answer = await HttpCommunicator(application, "POST", path, b"", headers).get_response(30)
    assert answer["status"] == 413
    return dict(answer["headers"])[b"content-type"], answer["body"].decode()


async def test_an_upload_that_is_too_large_gets_a_page_with_the_forms_limit():
    kind, page = await post("/clubs/roses/imports/", b"multipart/form-data; boundary=x")
    assert kind.startswith(b"text/html")
    assert f"larger than {MAX_BYTES // MEGABYTE} MB" in page
    assert MAX_BYTES == MAX_BYTES


async def test_the_api_refuses_a_large_body_in_json():
    _, body = await post("/api/v1/matches/", b"application/json")
    assert json.loads(body)["code"] == "too_large"
