"""Club nights and their calendars."""
