"""Receivers, tasks and notices register themselves on import, so a misplaced one fails silently."""

import re
import subprocess
import sys

from django.conf import settings

REGISTRATION = re.compile(
    r"^(@(receiver\(|app\.task|periodic\(|signals\.)|\w+ = NoticeKind\()", re.MULTILINE
)
LIST_MODULES = "import sys, django; django.setup(); print(*sys.modules)"


def test_starting_django_loads_every_receiver_task_and_notice():
    root = settings.PACKAGE.parent
    registering = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        for path in settings.PACKAGE.rglob("*.py")
        if REGISTRATION.search(path.read_text(encoding="utf-8"))
    }
    assert {f"portal.matches.{name}" for name in ("receivers", "tasks", "notices")} <= registering
    # In a new process, since this one has imported much for its tests.
    loaded = subprocess.check_output([sys.executable, "-c", LIST_MODULES], cwd=root, text=True)
    assert registering - set(loaded.split()) == set()
