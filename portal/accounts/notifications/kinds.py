"""NoticeKind, which declares a kind of notice and sends it. The package's docstring shows how."""

from collections.abc import Iterable

from portal.accounts.models import Notice, Player
from portal.accounts.notifications.topics import Topic, default_topic
from portal.accounts.notifications.wording import Wording
from portal.accounts.signals import notice_sent


class NoticeKind(Wording):
    """A kind of notice: a unique name, a message template, and the topic that it belongs to.

    Readers choose their channels for each topic. Minor news, declared with `email=False`, is only
    listed on the site. An `unsolicited` kind, such as an invitation, never reaches someone who has
    blocked its actor, and its emails count against a rate limit for the actor.
    """

    def __init__(
        self,
        name: str,
        template: str,
        *,
        topic: Topic | None = None,
        email: bool = True,
        unsolicited: bool = False,
    ) -> None:
        super().__init__(name, template)
        self.topic = topic or default_topic(name)
        self.email, self.unsolicited = email, unsolicited

    def send(
        self,
        readers: Iterable[Player],
        path: str,
        thread: str = "",
        /,
        *,
        actor: Player | None = None,
        fallback: str = "",
        **values: object,
    ) -> None:
        """Tell each reader who has an account. Emails and push messages go out after the commit.

        The notice links to `path`. If that page is later gone or closed to the reader, the link
        redirects to `fallback`, or else to the home page. On a phone, it replaces the last notice
        with the same `thread`, which is `path` by default. `values` fill the template.
        """
        phrase = self(**values)
        draft = Notice(
            kind=self.name, actor=actor, values=phrase.values, path=path, fallback=fallback
        )
        if user_ids := {reader.user_id for reader in readers if reader.user_id}:
            notice_sent.send(
                Notice, kind=self, draft=draft, user_ids=user_ids, thread=thread or path
            )


def topic_of(name: str) -> Topic:
    """The topic of a stored notice's kind, which may be one that is no longer declared."""
    kind = Wording.registry.get(name)
    return kind.topic if isinstance(kind, NoticeKind) else default_topic(name)


def kinds_in(topic: Topic) -> list[str]:
    """The names of a topic's kinds."""
    return [name for name in Wording.registry if topic_of(name) == topic]
