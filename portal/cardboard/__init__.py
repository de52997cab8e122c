"""Games that a club's members play over the table, outside any competition."""
