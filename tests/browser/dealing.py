"""Gives each browser test the same deals on every run, whichever tests shared the site before."""

from collections import Counter
from itertools import count

from django.apps import AppConfig
from django.conf import settings

from engine.chance import derive_seed
from tests.site import CHECKOUT, Site

RUNNING_TEST = "running-test"
"""The file in the data folder through which the site learns whose deals it is making."""


class SeededSite(Site):
    def __init__(self, folder, **more):
        ours = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings", "PYTHONPATH": str(CHECKOUT)}
        super().__init__(folder, **ours, **more)

    def deal_for(self, test):
        (self.folder / "data" / RUNNING_TEST).write_text(test.name)
        return self


class SeededDeals(AppConfig):
    """The site's side: it replaces the secret seeds."""

    name = "tests.browser"

    def ready(self):
        from portal.competitions.formats import duplicate_deals
        from portal.matches.services import seating
        from portal.solo.services import daily

        dealt = Counter()

        def next_of_running_test():
            test = (settings.DATA_FOLDER / RUNNING_TEST).read_text()
            dealt[test] += 1
            return derive_seed(dealt[test], test)

        seating.new_seed = next_of_running_test
        daily.new_seed = duplicate_deals.new_seed = count(1000).__next__
