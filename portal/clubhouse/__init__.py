"""Running a club: its front page, announcements, members' activity and the close of a season."""
