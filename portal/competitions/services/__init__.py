"""Every change to a competition. Each action here takes the lock through `lifecycle.locked`.

- The competition: `setup` (with `validation`) and `cancelling`.
- Who plays: `entries`, `roster` and `merging`.
- Games: `challenges`, `reports` by players and `rulings` by organisers (both with `claims`).
- Time and seats: `moderation`.

`steps/` holds the work that the actions and the formats share."""
