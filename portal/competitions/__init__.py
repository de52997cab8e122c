"""Leagues, ladders and tournaments, which a club sets up once and which then run by themselves.

- `formats/`: one class for each kind of competition. Start here to add or change one.
- `algorithms/`: the pairing and ranking arithmetic that the formats use, free of Django.
- `services/`: every change, as a function that checks, locks, writes and notifies.
- `queries/`: standings, seeding and trophies."""
