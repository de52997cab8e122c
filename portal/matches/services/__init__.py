"""Everything that changes a match. Start reading at `locking` and `moves`."""
