"""The WebSocket of a match. Start reading at `consumers`."""
