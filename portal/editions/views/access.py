from django.http import HttpRequest

from portal.accounts.identity import account_of
from portal.core.exceptions import Forbidden


def require_staff(request: HttpRequest) -> None:
    if not account_of(request).is_staff:
        raise Forbidden("Only the site's staff can manage editions.")
