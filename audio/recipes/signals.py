"""The five signals, and the names that have a sound. Each signal has its own rhythm and its own pitch."""

from audio.recipes.instruments import Recipes, air, bell, horn, marimba, melody, mix, music_box, whistle

RECIPES: Recipes = {
    # Two notes that rise, like a question.
    "your_turn": lambda: mix((0, marimba("G5", 85)), (85, marimba("D6", 105))),
    # One high drop of water.
    "heard_you": lambda: whistle(80, [1300, 1750, 1900, 1950], swell=[0.5, 1, 0.6, 0.3, 0]),
    # Three even steps up.
    "yes": lambda: mix((0, marimba("C5", 130)), (115, marimba("E5", 130)), (230, marimba("A5", 220))),
    # A soft "uh-oh": short, long, and down. It must never sound like a buzzer.
    "no": lambda: mix((0, horn("A4", 130)), (190, horn("F4", 280))),
    # A quick, high sparkle that rings on.
    "found_it": lambda: mix(
        (0, melody(music_box, "C6 E6 G6 C7 G6", beat=70, ring=60)), (380, bell("C7", 420))
    ),
    "name_star": lambda: melody(music_box, "E7 B6 E7 B6", beat=60, ring=90),
    "name_moon": lambda: mix((0, whistle(340, [523], vibrato=0.012)), (0, whistle(340, [784]) - 6)),
    "name_rocket": lambda: mix(
        (0, air(340, [500, 900, 2000, 3600], [0, 0.7, 1, 0.8, 0])), (0, whistle(340, [300, 600, 1500]) - 12)
    ),
}
