"""Running games. A match is called a table on the site's pages.

`services/` changes matches, always through `services.locking.locked`. `runtime.LiveMatch` is a
loaded match, `payloads` is what clients are told of one, and `realtime/` has the WebSockets.
"""
