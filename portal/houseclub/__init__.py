"""The site's own club, whose competitions need no organiser."""
