"""Kinds of notice for these tests."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic

RESULT = NoticeKind("test.result", "{text}", topic=Topic.RESULTS)
PAIRING = NoticeKind("test.pairing", "{text}", topic=Topic.PAIRINGS)
WARNING = NoticeKind("test.warning", "{text}", topic=Topic.STAFF)
MINOR = NoticeKind("test.minor", "{text}", email=False)
WAVE = NoticeKind("test.wave", "{text}", topic=Topic.PEOPLE, unsolicited=True)


def tell(player, text, kind=RESULT, path=None, thread="", **options):
    kind.send([player], path or f"/news/{text[:9]}/", thread, text=text, **options)


def listed(player):
    return [str(notice) for notice in player.user.notices.filter(listed=True).order_by("pk")]
