"""The sounds of the forest. The dragon plods like a tuba in a cartoon: it is big, and not frightening."""

from functools import partial

from audio.recipes.instruments import (
    AudioSegment,
    Recipes,
    air,
    bell,
    horn,
    marimba,
    melody,
    mix,
    throat,
    whistle,
    wood,
)

_STEP_NOTES = ("C3", "D3", "D#3", "F3", "G3", "G#3", "B3")

# In dB. The dragon grows by starting soft, so that its last step is no louder than the narrator.
SOFTER_BY = {f"dragon_step_{step}": 7.0 - step for step in range(1, 8)} | {"tune_goodnight": 3.0}


def _dragon_step(step: int) -> AudioSegment:
    """Nearer is higher, quicker and brighter, with more footfalls, and at last a grumble."""
    footfall = mix((0, wood(310, 200)), (10, horn(_STEP_NOTES[step - 1], 170) - 2))
    beat = 440 - 32 * step
    footfalls = 2 + step // 3
    parts = [(index * beat, footfall) for index in range(footfalls)]
    if step >= 5:
        grumble = throat(80 * step - 150, [110, 150, 100], [[450, 700, 450], [1100]], rattle=26)
        parts.append((footfalls * beat, grumble))
    return mix(*parts).low_pass_filter(400 + 400 * step)


def _scratch(pitch: float) -> AudioSegment:
    return air(75, [pitch, pitch * 0.7], [0, 1, 0.5, 0], width=0.4)


def _lift(noise: AudioSegment) -> AudioSegment:
    """A hiding place's own noise, and then a drum roll that swells."""
    taps = [(300 + 48 * n, wood(520 + 30 * (n % 2), 60) - (9 - 0.7 * n)) for n in range(13)]
    return mix((0, noise), *taps)


RECIPES: Recipes = {
    # Low and slow: long, short, longer.
    "dragon": lambda: mix((0, horn("D3", 300)), (360, horn("F3", 130)), (540, horn("C#3", 420))),
    **{f"dragon_step_{step}": partial(_dragon_step, step) for step in range(1, 8)},
    "dragon_snore": lambda: mix(
        (0, throat(600, [85, 105, 115], [[420, 600], [1000]], (0, 0.6, 1, 0.8, 0), rattle=22)),
        (700, whistle(480, [1400, 1150, 800], vibrato=0.03) - 7),
    ),
    # A card is flipped, and put down.
    "tile": lambda: mix((0, air(120, [1400, 2800], [0, 0.5, 1, 0]) - 4), (130, wood(640, 100))),
    "mole": lambda: mix(
        *((dig * 110, _scratch(1900 if dig % 2 else 1400)) for dig in range(5)),
        (590, whistle(110, [500, 800, 1500], [0.3, 1, 0.6, 0]) - 2),
    ),
    # A plop, and then the spray.
    "splash": lambda: mix(
        (0, whistle(110, [260, 420, 900], [0.4, 1, 0.6, 0])),
        (90, air(480, [2600, 1700, 1300], [0.3, 1, 0.5, 0.2, 0], width=0.5, rattle=19)),
    ),
    "squirrel": lambda: mix(*((n * 115, whistle(80, [1900, 2700 + 120 * n, 2200])) for n in range(4))),
    "frog": lambda: mix(
        *((n * 230, throat(170, [150, 190 + 50 * n], [[600, 900], [1700]], rattle=42)) for n in range(2))
    ),
    "lift_leaf": lambda: _lift(air(260, [3000, 4200, 3400], [0, 1, 0.4, 1, 0], rattle=28)),
    "lift_stone": lambda: _lift(air(280, [900, 700, 1100], [0, 1, 0.8, 1, 0], width=0.5, rattle=60)),
    "lift_log": lambda: _lift(mix((0, wood(480, 130)), (130, wood(400, 150)))),
    "rumble": lambda: throat(
        900, [70, 82, 66, 78, 64], [[480, 560, 460], [820]], (0, 1, 0.7, 1, 0), rattle=13
    ),
    # Two calls of a toy trumpet.
    "warning": lambda: melody(horn, "G4 D#4 G4 D#4", beat=170, ring=0),
    "goose": lambda: mix(
        *((n * 260, throat(190, [400, 470, 380], [[950], [1500], [2600]])) for n in range(2))
    ),
    "bumblebee": lambda: throat(
        620, [170, 200, 175, 215, 180], [[500], [2200]], (0, 1, 0.6, 1, 0), vibrato=0.02
    ),
    "parrot": lambda: mix(
        (0, throat(200, [700, 1000, 820], [[1300], [2700]], rattle=70)),
        (260, whistle(260, [1200, 2300, 1300, 2000]) - 3),
    ),
    # He hums a little dance.
    "bear": lambda: mix(
        *((n * 210, throat(180, [pitch], [[520], [950]])) for n, pitch in enumerate((131, 165, 131)))
    ),
    # Her doorbell.
    "badger": lambda: melody(bell, "E5 C5", beat=260, ring=240),
    # A wrapper rustles.
    "sweet": lambda: mix(
        (0, air(200, [3500], [0, 1, 0.5, 1, 0], rattle=35) - 5),
        (200, melody(marimba, "A5 F#5 A5 D6", beat=85, ring=110)),
    ),
    "treasure_key": lambda: mix(
        (0, bell("A6", 110) - 5),
        (55, bell("D7", 110) - 5),
        (110, bell("B6", 110) - 5),
        (230, bell("G5", 220)),
        (370, bell("D6", 520)),
        (370, bell("G6", 520) - 4),
    ),
}
