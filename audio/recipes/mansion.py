"""The sounds of the Doctor's mansion."""

from audio.recipes.instruments import (
    AudioSegment,
    Recipes,
    air,
    bell,
    horn,
    marimba,
    melody,
    mix,
    music_box,
    throat,
    whistle,
    wood,
)

_BUBBLES = ((0, 420), (110, 560), (190, 480), (290, 700), (360, 620), (440, 900))


def _drip(pitch: float) -> AudioSegment:
    return whistle(90, [pitch, pitch * 1.1, pitch * 1.9], [1, 1, 0.4, 0])


RECIPES: Recipes = {
    # The lock clicks twice, and the hinge creaks.
    "door": lambda: mix(
        (0, wood(1500, 45) - 3),
        (75, wood(1100, 60) - 2),
        (170, throat(380, [290, 380, 360, 520, 610], [[900, 1300], [2300]], rattle=42) - 4),
    ),
    # A key rattles, and won't turn.
    "lock": lambda: mix(
        (0, wood(1900, 35) - 4), (55, wood(1600, 35) - 4), (120, melody(marimba, "C6 G5", beat=90, ring=80))
    ),
    # Round and round, and down.
    "staircase": lambda: melody(marimba, "C6 G5 A5 F5 G5 E5 F5 D5 E5 C5", beat=70, ring=70),
    "elixir": lambda: mix(
        *(
            (start, whistle(75, [pitch, pitch * 1.2, pitch * 1.9], [0.3, 1, 0.5, 0]))
            for start, pitch in _BUBBLES
        ),
        (540, bell("G6", 300) - 2),
    ),
    # A bag of keys is shaken.
    "rummage": lambda: mix(
        (0, air(330, [5200, 4200, 5400], [0.3, 1, 0.5, 1, 0], rattle=18) - 4),
        *(
            (start, bell(note, 110) - 2)
            for start, note in ((10, "E7"), (80, "C7"), (160, "F#7"), (230, "D7"))
        ),
    ),
    "sneeze": lambda: mix(
        (0, throat(240, [170, 230], [[750], [1200]]) - 3),
        (300, throat(260, [200, 300], [[800], [1250]]) - 2),
        (620, air(330, [3200, 1400, 700], [1, 1, 0.5, 0], width=0.5)),
    ),
    "chime": lambda: bell("E5", 750),
    # Each room has one sound. The hall's is a clock.
    "room_hall": lambda: mix(*((250 * beat, wood(1250 if beat % 2 else 1700, 110)) for beat in range(4))),
    # The sofa's springs.
    "room_saloon": lambda: mix(
        *((start, whistle(330, [420, 760, 620, 700], [1, 1, 0.5, 0], vibrato=0.09)) for start in (0, 380))
    ),
    # A spoon on a pan, and the kettle.
    "room_kitchen": lambda: mix(
        (0, bell("A5", 150)),
        (130, bell("A5", 150)),
        (280, whistle(480, [1700, 2200, 2300], vibrato=0.01) - 5),
    ),
    # Three pages turn.
    "room_library": lambda: mix(
        *((start, air(170, [1500, 3800], [0, 0.5, 1, 0], width=0.6)) for start in (0, 270, 540))
    ),
    "room_music_room": lambda: melody(horn, "G4 G4 C5 - E5", beat=130, ring=20),
    "room_bedroom": lambda: melody(music_box, "G5 E5 - C5", beat=190, ring=220),
    # A tap drips.
    "room_bathroom": lambda: mix(
        *((start, _drip(pitch)) for start, pitch in ((0, 800), (300, 680), (640, 900)))
    ),
    # Something fizzes, and pops.
    "room_lab": lambda: mix(
        (0, air(600, [2500, 6000], [0, 0.6, 1, 1, 0], rattle=35) - 4),
        (620, whistle(70, [1300, 500], [1, 1, 0])),
    ),
    # A squeaky toy.
    "room_playroom": lambda: mix(
        *(
            (start, throat(170, pitch, [[2000], [3200]]))
            for start, pitch in ((0, [900, 1400]), (230, [1400, 950]))
        )
    ),
    # Birds.
    "room_garden": lambda: mix(
        *((start, whistle(85, [2600, 3700, 3000])) for start in (0, 130, 400, 510, 620))
    ),
    "room_sun_tower": lambda: melody(bell, "C6 E6 G6 C7", beat=110, ring=350),
    "room_rain_tower": lambda: mix(
        (0, air(800, [4200], [0, 1, 1, 1, 0], width=0.6) - 7),
        *((start, _drip(1500 + start % 7 * 130) - 3) for start in range(40, 720, 85)),
    ),
    # Wind in the leaves.
    "room_ivy_tower": lambda: air(850, [900, 2200, 1300, 2000], [0, 1, 0.4, 0.9, 0], width=0.5, rattle=14),
    "room_fire_tower": lambda: mix(
        (0, air(800, [700], [0, 1, 1, 1, 0], width=0.5) - 3),
        *((start, wood(1800 + start, 30)) for start in (60, 130, 290, 340, 520, 600, 690)),
    ),
}
