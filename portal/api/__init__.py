"""The REST API.

A new route is a view in `views/`, its serializers in `serializers/`, and a line in `urls.py`. The
docstrings of views and serializers, and the fields' `help_text`, are published in the OpenAPI
schema, so they speak to the API's user.
"""
