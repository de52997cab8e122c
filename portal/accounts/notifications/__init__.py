"""Notices: messages to a user that are listed on the site, emailed and pushed.

To add a kind of notice, declare it in the `notices.py` of the app where the event happens. Every
installed app's `notices.py` is loaded at start-up, so there is nothing to register:

    REMOVED = NoticeKind("clubs.removed", "{actor} removed you from {club}.")

Then send it from the service that makes the change, inside its transaction:

    notices.REMOVED.send([player], reverse("clubs"), actor=organiser, club=club)

`portal.notifications` delivers it, and needs no change. `portal/matches/notices.py` has examples.

    kinds       NoticeKind, with its options
    topics      the groups of kinds for which a user chooses channels
    wording     what a template can contain, and how it is rendered
    mail        sending an email to an account
    dead_links  where a notice leads once its page is gone
"""
