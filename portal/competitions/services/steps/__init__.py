"""Steps that actions and formats share. The caller has checked permission, and holds the lock."""
