"""The cache backend that is used when REDIS_URL is set."""

import logging
from functools import cache, partialmethod
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

from portal.core.circuit_breaker import redis_breaker

logger = logging.getLogger(__name__)


class FallbackRedisCache(RedisCache):
    """Falls back to the process's own memory while Redis is down, so rate limits still apply."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Under ASGI each request makes a cache object, which would open a connection of its own.
        self._cache = _client(server)

    def _try(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if redis_breaker.allows_call():
            try:
                result = getattr(super(), method)(*args, **kwargs)
            except RedisError as error:
                redis_breaker.record_failure()
                logger.warning("The cache is in memory, as Redis is out of reach: %s", error)
            else:
                redis_breaker.record_success()
                return result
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
    return RedisCacheClient([server], **settings.REDIS_TIMEOUTS)
