"""The ASGI application: pages and the API over HTTP, live matches over WebSockets."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
http = get_asgi_application()

# These import models, so they must come after Django's set-up above.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from portal.core.request_limits import limit_bodies  # noqa: E402
from portal.matches.realtime.routing import sockets  # noqa: E402
from portal.submissions.asgi import ignore_disconnect_after_post  # noqa: E402

application = ProtocolTypeRouter(
    {"http": ignore_disconnect_after_post(limit_bodies(http)), "websocket": sockets}
)
