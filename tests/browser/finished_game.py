from tests.browser.seat import sit_down


def finish_a_game(person):
    """Lose quickly to a bot, through the API, with the table open."""
    (seat,) = sit_down("pollinators", person, "bot:easy", rated=True)
    while (match := seat.wait_for_turn())["status"] == "playing":
        person.post(f"{seat.route}moves/", move="end", step=match["step"])
    seat.expect_ending()
    return seat
