import tomllib

import pytest
import tomlkit

from tests.support.evening import Played
from voice_game.api.errors import VoiceGameError
from voice_game.language.overlay import as_family_file
from voice_game.language.phrasebook import Phrasebook
from voice_game.runtime.installed_games import game_folders, load_language


@pytest.fixture
def family(tmp_path):
    def load(text):
        path = tmp_path / "ours.toml"
        path.write_bytes(text.encode())
        return load_language(path)

    return load


def test_a_family_rewords_a_line_for_good_and_adds_a_joke(family):
    language = family(
        '\ufeff[Lines.KeyBit]\r\nlets_go = "Off we pop, {Player}!"\r\n'
        '[more.keybit]\r\njoke_hall = ["doctor: Hello, Granny!"]\r\n'
        '[names]\r\nred = "Ruby"\r\n[words]\r\nred = ["Ruby", "red"]\r\n'
    )
    game = Played("keybit", language=language).bots_play()
    said = [event["text"] for event in game.all("say")]
    assert "Off we pop, Ruby!" in said
    assert not [text for text in said if "let's go" in text]
    assert "ruby" in {event["word"] for event in game.all("heard")}
    assert [joke.character.name for joke in language.lines["keybit.joke_hall"] if "Granny" in joke.text] == [
        "doctor"
    ]
    assert len(language.lines["keybit.joke_hall"]) == len(load_language().lines["keybit.joke_hall"]) + 1


def test_markup_stays_text(family):
    text = "-v <break/> [[x]] %s, red!"
    assert (
        Played("keybit", language=family(f'[lines.keybit]\nlets_go = "{text}"')).last("say")["text"] == text
    )


def test_the_printed_language_reads_back_the_same(family):
    assert family(as_family_file(load_language())) == load_language()


@pytest.mark.parametrize(
    ("text", "place", "cure"),
    [
        ('[lines.keybit]\nrihgt = "Hi there"', "at lines.keybit.rihgt:", 'Did you mean "right"'),
        ('\n[line.keybit]\nright = "Hi there"', "at line:", 'Did you mean "lines"'),
        (
            '[lines.keybit]\nright = [\n"Hi there",\n"Hi {nmae}",\n]',
            "at lines.keybit.right, item 2:",
            "Use {key}, {player}",
        ),
        ('[lines.keybit]\nright = "Hi {player.__class__}"', "right:", "curly bracket"),
        ('[more.keybit]\njoke_hall = "Hi {player}"', "at more.keybit.joke_hall:", "Take it out"),
        ("[lines.keybit]\nright = []", "right:", "text in quotes"),
        ('[lines.keybit]\nright = "..."', "right:", "no words"),
        ('[lines.keybit]\nright = "Hi there', "end of document", "quote"),
        ('lines = "x"', "at lines:", "[lines]"),
        ('[words]\nred = "blue"', "at words.red:", "already means blue"),
        ('[words]\nred = "[unk]"', "at words.red:", "letters"),
        ("[names]\nred = 3", "at names.red:", "quotes"),
        ("version = 2", "at version:", "Update"),
    ],
)
def test_a_mistake_names_the_place_and_the_cure(family, text, place, cure):
    with pytest.raises(VoiceGameError) as error:
        family(text)
    assert place in str(error.value)
    assert cure in str(error.value)


def test_a_version_in_quotes_is_that_version(family):
    assert family('version = "1"') == load_language()


def test_every_line_word_and_name_of_the_last_release_still_takes_effect(family, released):
    old = tomllib.loads((released / "every-line.toml").read_text())
    marked = {
        "words": {meaning: [f"{phrases[0]} please"] for meaning, phrases in old["words"].items()},
        "names": {thing: f"our {name}" for thing, name in old["names"].items()},
        "lines": {
            group: {key: [f"{texts[0]} Ours!"] for key, texts in table.items()}
            for group, table in old["lines"].items()
        },
    }
    language = family(tomlkit.dumps(marked))
    for game in ("keybit", "dragon"):
        own = tomllib.loads((game_folders()[game] / "en.toml").read_text())
        kept = own["words"].keys() & marked["words"].keys()
        assert all(language.phrases(one, game)[:1] == (*marked["words"][one],) for one in kept)
    assert all(language.name(thing, "keybit", "dragon") == name for thing, name in marked["names"].items())
    assert all(
        language.phrases(one, "keybit" if f"keybit.{one}" in language.words else "dragon")[:1] == (*said,)
        for one, said in marked["words"].items()
    )
    for group, table in old["lines"].items():
        for key in (f"{group}.{name}" for name in table):
            if successor := language.successors.get(key, key):
                assert language.lines[successor][0].text.endswith("Ours!"), key
            else:
                assert any(f"lines.{key}:" in notice for notice in language.notices), key


def test_a_familys_words_and_templates_fit_with_the_english_ones(family):
    language = family(
        '[words]\nred = "ruby"\nblue = "okay"\n[phrases]\nyes = "Oui [Oui]"\n'
        '[templates]\nbefore = "bags (I|me)"'
    )
    book = Phrasebook(language, ["red", "blue", "yes"])
    said = ["I want to be Ruby", "bags I Ruby", "oui oui", "uh-huh", "okay", "not Ruby"]
    assert [book.parse(text).phrase for text in said] == ["ruby", "ruby", "yes", "yes", "okay", None]


@pytest.mark.parametrize(
    ("template", "cure"),
    [
        ('"(a|b"', "no partner"),
        ('"a []"', "empty"),
        ('"((((((a))))))"', "over 5 deep"),
        ('"{word} <rule>"', "only words"),
        ('"|"', "only words"),
        (f'"{"(a|b)" * 50}"', "limit of 500"),
        (f'"{"a" * 301}"', "limit of 300"),
        (str([f"{word} {'(a|b)' * 8}" for word in "abcdefgh"]), "limit of 2,000"),
    ],
)
def test_a_faulty_template_names_its_place_and_cure(family, template, cure):
    with pytest.raises(VoiceGameError, match=f"at phrases.yes.*{cure}"):
        family(f"[phrases]\nyes = {template}")
