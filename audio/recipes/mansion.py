"""The sounds of the Doctor's mansion."""

from audio.recipes.instruments import Recipes, bell, marimba, melody, mix, throat, whistle, wood

_BUBBLES = ((0, 420), (110, 560), (190, 480), (290, 700), (360, 620), (440, 900))

RECIPES: Recipes = {
    # The lock clicks twice, and the hinge creaks.
    "door": lambda: mix(
        (0, wood(1500, 45) - 3),
        (75, wood(1100, 60) - 2),
        (170, throat(380, [290, 380, 360, 520, 610], [[900, 1300], [2300]], rattle=42) - 4),
    ),
    "footsteps": lambda: mix(*((step * 165, wood(520 if step % 2 else 420, 100)) for step in range(4))),
    # Round and round, and up.
    "staircase": lambda: melody(marimba, "C5 E5 D5 F5 E5 G5 F5 A5 G5 C6", beat=70, ring=70),
    "elixir": lambda: mix(
        *(
            (start, whistle(75, [pitch, pitch * 1.2, pitch * 1.9], [0.3, 1, 0.5, 0]))
            for start, pitch in _BUBBLES
        ),
        (540, bell("G6", 300) - 2),
    ),
    "chime": lambda: bell("E5", 750),
}
