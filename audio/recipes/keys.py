"""The twelve keys, as cartoon animals. Each is short, since it sounds in every turn of the key race."""

from audio.recipes.instruments import AudioSegment, Recipes, air, mix, throat, whistle

_BARKED = (0.2, 1, 0.8, 0.4, 0)


def _woof(pitch: float) -> AudioSegment:
    return throat(120, [pitch, pitch * 1.4, pitch * 0.8], [[450, 800, 450], [900, 1400, 900]], _BARKED)


def _oink() -> AudioSegment:
    return throat(140, [130, 170, 240], [[500, 550, 350], [900, 1300, 2300]], rattle=55)


def _quack(pitch: float) -> AudioSegment:
    return throat(135, [pitch, pitch * 0.82], [[700, 1150, 1100], [1500, 2000, 1900], [2900]])


def _crow(length: int, *pitch: float) -> AudioSegment:
    return throat(length, pitch, [[1200, 1500, 1100], [2500]])


def _hoot(pitch: float, mouth: float) -> AudioSegment:
    return throat(70, [pitch, pitch * 1.35], [[mouth], [mouth * 1.6]], (0, 1, 1, 0))


RECIPES: Recipes = {
    "key_dog": lambda: mix((0, _woof(330)), (185, _woof(300))),
    "key_lion": lambda: mix(
        (0, throat(340, [120, 190, 170, 100], [[450, 800, 750, 500], [1000, 1300, 1000]], rattle=32)),
        (0, air(340, [700, 1100, 700], [0, 1, 0.8, 0], width=0.5, rattle=32) - 5),
    ),
    "key_pig": lambda: mix((0, _oink()), (190, _oink())),
    "key_snake": lambda: air(330, [4200, 5200, 5000], [0, 0.7, 1, 1, 0.8, 0], width=0.22),
    "key_rooster": lambda: mix(
        (0, _crow(45, 560, 600)),
        (55, _crow(45, 680, 700)),
        (110, _crow(45, 620, 640)),
        (165, _crow(175, 800, 900, 880, 700)),
    ),
    "key_cat": lambda: throat(
        340, [520, 760, 740, 620, 480], [[500, 1000, 1200, 600], [2800, 2200, 1500, 1000]]
    ),
    "key_duck": lambda: mix((0, _quack(270)), (175, _quack(250))),
    "key_bee": lambda: throat(
        340, [215, 250, 220, 260, 225], [[450], [2400], [3800]], (0, 0.6, 1, 0.6, 1, 0)
    ),
    "key_monkey": lambda: mix(
        (0, _hoot(430, 480)), (88, _hoot(470, 520)), (176, _hoot(780, 1200)), (264, _hoot(880, 1350))
    ),
    "key_cow": lambda: throat(340, [135, 160, 160, 150, 115], [[260, 300, 450, 480, 350], [700, 850, 750]]),
    "key_owl": lambda: mix((0, whistle(95, [520, 570, 540])), (140, whistle(200, [540, 560, 500, 450]))),
    "key_slide": lambda: whistle(340, [1500, 2000, 1500, 1000, 700, 520], swell=[0, 1, 1, 1, 1, 1, 0]),
}
