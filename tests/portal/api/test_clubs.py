from portal.clubs.models import Club
from portal.clubs.services import guests, membership, merges


def test_merges_and_removals_can_be_filtered(ann, bo, cy, api):
    club = Club.objects.create(slug="roses", name="Roses")
    for player in (ann, bo, cy):
        club.memberships.create(player=player, is_organiser=player == ann)
    tim, tom = (guests.add_guest(club, ann, name).player for name in ("Tim", "Tom"))
    merges.merge_guest(club, ann, tim, tom)
    for player in (bo, cy):
        membership.remove_member(club, ann, player)

    def handles(route, **query):
        rows = api(ann).get(f"/api/v1/clubs/roses/{route}/", query).json()["results"]
        return [row["handle"] for row in rows]

    assert handles("removals", player="cy") == ["cy"]
    assert handles("merges", into=tom.handle) == [tim.handle]
    assert handles("merges", into="ann") == []
