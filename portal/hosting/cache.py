"""The cache in services mode. It holds nothing that cannot be lost."""

import logging
import time
from functools import cache, partialmethod
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_AFTER = 3


class ForgivingRedisCache(RedisCache):
    """While Redis is out of reach each process uses its own memory, so limits still hold."""

    failed_at = -float("inf")

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Under ASGI each request makes a cache object, which would open a connection of its own.
        self._cache = _client(server)

    def _try(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() - self.failed_at > RETRY_AFTER:
            try:
                return getattr(super(), method)(*args, **kwargs)
            except RedisError as error:
                ForgivingRedisCache.failed_at = time.monotonic()
                logger.warning("The cache is in memory, as Redis is out of reach: %s", error)
        return getattr(caches["local"], method)(*args, **kwargs)

    add: Any = partialmethod(_try, "add")
    get: Any = partialmethod(_try, "get")
    set: Any = partialmethod(_try, "set")
    incr: Any = partialmethod(_try, "incr")
    touch: Any = partialmethod(_try, "touch")
    delete: Any = partialmethod(_try, "delete")
    has_key: Any = partialmethod(_try, "has_key")
    get_many: Any = partialmethod(_try, "get_many")
    set_many: Any = partialmethod(_try, "set_many")
    delete_many: Any = partialmethod(_try, "delete_many")


@cache
def _client(server: str) -> RedisCacheClient:
    return RedisCacheClient([server], socket_timeout=1, socket_connect_timeout=1)
