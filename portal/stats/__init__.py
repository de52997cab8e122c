"""Statistics, and the pages that show them: profiles, characters, ratings and records.

Pages never add up games. When a record changes, a task stores an `Appearance` for each seat and
adds that seat's counters to running totals, called tallies. A page reads a few tallies.

To add a statistic, start at `counters.py`.
"""
