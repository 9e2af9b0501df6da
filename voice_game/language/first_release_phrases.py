"""The phrases of the first release. A family may have claimed any other before the game did."""

RELEASED_PHRASES = frozenset(
    phrase.strip()
    for phrase in """
    red, blue, green, yellow, pink, star, moon, rocket, yes, yeah, yep, no, nope, something else, next,
    let's go, let's play, little, small, medium, big, again, help, wait, oops, stop, slower, faster,
    louder, quieter, where am i, score, story, bye bye, i'm back, dragon, dragon race, roar,
    knock knock, sweetie, pond, beehive, windmill, campfire, cottage, treasure, chest, doctor,
    doctor key bit, race, a race, together, team, me, it's me, mine, not me, hall, saloon, kitchen,
    library, music room, music, bedroom, bathroom, lab, playroom, garden, sun tower, rain tower,
    ivy tower, fire tower
    """.split(",")  # noqa: SIM905
)
