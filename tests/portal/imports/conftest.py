import io
import json

import pytest
from django.core.management import call_command

from portal.clubs.models import Club


@pytest.fixture
def club(ann):
    """A club that ann organises."""
    club = Club.objects.create(slug="roses", name="Roses")
    club.memberships.create(player=ann, is_organiser=True)
    return club


@pytest.fixture
def run_import(db, tmp_path):
    """Runs `import_results` on this content, and gives its report."""

    def run(content, *flags, game="pollinators", club="roses"):
        path = tmp_path / "results"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        what = ["--game", game] if game else ["--roster"]
        out = io.StringIO()
        call_command(
            "import_results", str(path), *what, "--club", club, "--json", *flags, stdout=out
        )
        return json.loads(out.getvalue())

    return run
