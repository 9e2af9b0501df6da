"""Three short tunes on one theme."""

from audio.recipes.instruments import Recipes, bell, horn, marimba, melody, mix, music_box

RECIPES: Recipes = {
    "tune_open": lambda: mix(
        (0, melody(marimba, "G5 E5 G5 C6 - A5 B5 D6 C6 -", beat=135, ring=140)),
        (0, melody(marimba, "C4 - - F4 - - G4 - C5 -", beat=135, ring=140) - 5),
    ),
    "tune_win": lambda: mix(
        (0, melody(horn, "G4 E4 G4 C5 - A4 C5 F5 - D5 E5 G5 C6 - - -", beat=130, ring=0)),
        (0, melody(marimba, "C4 - - E4 - F4 - A4 - G4 - B4 C5 - - -", beat=130, ring=100) - 3),
        (1560, melody(bell, "C6 E6 G6 C7 -", beat=80, ring=350) - 7),
    ),
    "tune_goodnight": lambda: mix(
        (0, melody(music_box, "G5 E5 G5 A5 - F5 E5 D5 C5 -", beat=290, ring=450)),
        (0, melody(music_box, "C4 - - F4 - - G4 - C4 -", beat=290, ring=450) - 7),
    ),
}
