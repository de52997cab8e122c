import pytest

from portal.accounts.notifications.kinds import NoticeKind
from portal.clubs.services import founding, invitations

LOOK = NoticeKind("test.look", "Look at this.")


@pytest.fixture(autouse=True)
def _signed_in(client, bo):
    client.force_login(bo.user)


def trail(client, path):
    response = client.get(path, follow=True)
    assert response.status_code == 200
    return [address for address, _ in response.redirect_chain], response.text


@pytest.mark.parametrize(("private", "way"), [(False, []), (True, ["/"])])
def test_a_withdrawn_invitation_leads_to_the_club_or_else_home(client, ann, bo, private, way):
    invitation = invitations.invite(
        founding.found_club(ann, name="Thorns", private=private), ann, "bo"
    )
    invitations.revoke(invitation, ann)
    addresses, page = trail(client, invitation.get_absolute_url())
    assert addresses == ["/clubs/thorns/?from-notice", *way]
    assert "It was for: ann invites you to join Thorns." in page


def test_a_page_that_is_now_forbidden_leads_home(client, ann, bo):
    founding.found_club(ann, name="Thorns")
    LOOK.send([bo], "/clubs/thorns/settings/")
    assert trail(client, "/clubs/thorns/settings/")[0] == ["/"]


def test_two_dead_pages_do_not_lead_to_each_other(client, bo):
    LOOK.send([bo], "/tables/one/", fallback="/tables/two/")
    LOOK.send([bo], "/tables/two/", fallback="/tables/one/")
    assert trail(client, "/tables/one/")[0] == ["/tables/two/?from-notice", "/"]


def test_someone_elses_notice_changes_nothing(client, ann):
    LOOK.send([ann], "/tables/one/")
    assert client.get("/tables/one/").status_code == 404
