"""The home page, the pages about the games, and the site's navigation."""
