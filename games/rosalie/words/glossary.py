"""What the rows and features do, in a sentence or two each."""

from games.rosalie.terms import UNIQUE_FEATURES

ROW_TEXTS = {
    "cultivate": "Buy a flower from the Market: a Basic one with Coins, or a Hybrid with two Basic "
    "tiles and a Pollination Wand.",
    "automate": "Move one step along an Automation Track, to unlock and improve robots.",
    "construct": "Build a Garden Feature on an empty site.",
    "contract": "Take a Contract from the display.",
    "develop": "Add a Garden Board, which is a new column of plots, or a Greenhouse.",
    "hire": "Hire a Gardener, who starts next cycle and is paid every round.",
    "present": "Move Buyer Chips, then sell 3 Hybrid tiles at once. It takes 2 Gardeners for one "
    "step, or 3 for two. This row has no Research or Copy.",
}
FEATURE_TEXTS = {
    **dict.fromkeys(
        UNIQUE_FEATURES,
        "Brings its Ability Card into play. On a Special site, it also scores the VP of every "
        "flower that it touches at the end.",
    ),
    "windmill": "Adds to your Electricity Supply, which powers Big Robots and Greenhouses.",
    "watermill": "The first pays a bonus now and with every income. The second earns a Skill Tile. "
    "The third brings your character's own income in VP.",
}
