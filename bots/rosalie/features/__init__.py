"""What the network is told of a position: what its cards and tracks do, and never their ids.

Each module describes one part, and caches what most moves leave alone.
"""
