"""The sounds of the Doctor's mansion."""

from audio.recipes.instruments import (
    Recipes,
    air,
    bell,
    marimba,
    melody,
    mix,
    music_box,
    throat,
    whistle,
    wood,
)

_BUBBLES = ((0, 420), (110, 560), (190, 480), (290, 700), (360, 620), (440, 900))

RECIPES: Recipes = {
    # The lock clicks twice, and the hinge creaks.
    "door": lambda: mix(
        (0, wood(1500, 45) - 3),
        (75, wood(1100, 60) - 2),
        (170, throat(380, [290, 380, 360, 520, 610], [[900, 1300], [2300]], rattle=42) - 4),
    ),
    # A rattle, and two notes that rise like a question.
    "lock": lambda: mix(
        (0, wood(1900, 35) - 4), (55, wood(1600, 35) - 4), (120, melody(marimba, "G5 C6", beat=90, ring=80))
    ),
    # Round and round, and up.
    "staircase": lambda: melody(marimba, "C5 E5 D5 F5 E5 G5 F5 A5 G5 C6", beat=70, ring=70),
    "elixir": lambda: mix(
        *(
            (start, whistle(75, [pitch, pitch * 1.2, pitch * 1.9], [0.3, 1, 0.5, 0]))
            for start, pitch in _BUBBLES
        ),
        (540, bell("G6", 300) - 2),
    ),
    "sniff": lambda: mix(*((start, air(120, [2200, 3600], [0, 0.6, 1, 0])) for start in (0, 170, 340))),
    # The paper tears, and something glitters.
    "present": lambda: mix(
        (0, air(200, [1800, 3400], [0.4, 1, 0.7, 0], width=0.5, rattle=60) - 3),
        (180, melody(music_box, "E6 G6 C7", beat=60, ring=140)),
    ),
    "skates": lambda: air(450, [600, 1500, 2400, 1200], [0, 0.7, 1, 0.6, 0], rattle=26),
    "magnet": lambda: mix((0, whistle(330, [380, 460, 900], vibrato=0.06)), (320, wood(1800, 70))),
    "lucky_key": lambda: melody(bell, "C6 G6 E6 C7", beat=65, ring=200),
    "balloon": lambda: whistle(650, [420, 560, 520, 760, 720, 1100], vibrato=0.02),
    "sneeze": lambda: mix(
        (0, throat(240, [170, 230], [[750], [1200]]) - 3),
        (300, throat(260, [200, 300], [[800], [1250]]) - 2),
        (620, air(330, [3200, 1400, 700], [1, 1, 0.5, 0], width=0.5)),
    ),
    "chime": lambda: bell("E5", 750),
}
