"""What the game says to people: prompts, offers, reasons and the log. No playout runs this."""
