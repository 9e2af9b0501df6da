"""What families saved with each release plays on."""

import shutil
from dataclasses import replace

from tests.support.evening import Played
from voice_game.runtime.installed_games import installed_games
from voice_game.storage.saves import Saves


def opened(path, folder):
    folder.mkdir()
    shutil.copyfile(path, folder / "save.json")
    return Saves(folder, installed_games()).load()


def test_every_game_of_every_released_save_plays_to_its_end(released, tmp_path):
    ended = []
    for number, path in enumerate(sorted(released.parent.glob("**/save.json"))):
        written = path.read_text(encoding="utf-8").count('"game"')
        for place in range(written):
            kept = opened(path, tmp_path / f"{number}-{place}")
            assert len(kept.games) == written, path
            saved = kept.games[place]
            games = (*kept.games[:place], *kept.games[place + 1 :], saved)
            game = Played(kept=replace(kept, games=games), resume=True, family=True).bots_play()
            assert [event["game"] for event in game.all("resumed") + game.all("end")] == [saved.game] * 2, (
                path
            )
            ended.append(saved.game)
    assert len(ended) >= 13 and set(ended) == {"keybit", "dragon", "statues"}


def test_a_family_keeps_its_chapter_and_its_pets_and_gets_what_those_chapters_now_open(released, tmp_path):
    kept = opened(released.parent / "547f6c0" / "family" / "save.json", tmp_path / "home")
    kept, told = replace(kept, games=()), {}
    for name in ("keybit", "dragon", "statues"):
        game = Played(name, "red,blue", kept=kept, family=True)
        game.bots_play(until=lambda game=game: game.all("start"))
        told[name] = game.state, game.bots_play().all("chapter"), [one["text"] for one in game.all("say")]
    assert told["keybit"][0].rooms == 7
    assert [event["number"] for _, chapters, _ in told.values() for event in chapters] == [5]
    for name, pet in (("keybit", "Biscuit"), ("dragon", "Daisy"), ("statues", "Rosie")):
        assert any(pet in text for text in told[name][2]), name
