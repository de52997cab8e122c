"""Commands for trying the site and the games: `demo` and `simulate`."""
