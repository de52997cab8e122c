"""The topics that group kinds of notice. A user chooses site, email and push for each topic."""

from django.db import models


class Topic(models.TextChoices):
    TURNS = "turns", "Your turn"
    STARTS = "starts", "A game begins"
    REMINDERS = "reminders", "Time running low, deadlines and nudges"
    INVITATIONS = "invitations", "Invitations"
    CHALLENGES = "challenges", "Challenges"
    PAIRINGS = "pairings", "Pairings"
    RESULTS = "results", "Results"
    GAMES = "games", "Other news of your games"
    COMPETITIONS = "competitions", "Other news of your competitions"
    CLUBS = "clubs", "Clubs and club nights"
    PEOPLE = "people", "Followers"
    STAFF = "staff", "Messages from staff"


APP_TOPICS = {
    "clubs": Topic.CLUBS,
    "nights": Topic.CLUBS,
    "competitions": Topic.COMPETITIONS,
    "houseclub": Topic.COMPETITIONS,
    "social": Topic.PEOPLE,
    "moderation": Topic.STAFF,
    "solo": Topic.STAFF,
}


def default_topic(kind: str) -> Topic:
    """The topic of a kind that names none, which depends on the app that begins its name."""
    return APP_TOPICS.get(kind.partition(".")[0], Topic.GAMES)
