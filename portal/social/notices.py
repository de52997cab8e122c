from portal.accounts.notifications.kinds import NoticeKind

FOLLOWED = NoticeKind("social.followed", "{actor} now follows you.", unsolicited=True)
