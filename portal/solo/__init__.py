"""The leaderboards of solo games, the daily challenge, and staff's moderation of both."""
