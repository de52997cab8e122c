"""Makes forms idempotent, so that a double click or a resent POST acts only once."""
