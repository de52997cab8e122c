#!/usr/bin/env python
"""The `rosarium` command, for a checkout."""

from portal.cli import main

if __name__ == "__main__":
    main()
