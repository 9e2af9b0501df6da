import pytest

from voice_game.host.commands import EVERYWHERE
from voice_game.language import templates
from voice_game.language.phrasebook import Phrasebook
from voice_game.runtime.installed_games import load_language

COLOURS, YES_NO, SIZES = "red blue lets_go", "yes no", "little middle big"
NUMBERS = "1 2 3 4 5 12"


def understood(text, answers, game=""):
    return Phrasebook(load_language(), answers.split(), EVERYWHERE, game).parse(text).phrase


@pytest.mark.parametrize(
    ("answers", "text", "phrase"),
    [
        (COLOURS, "I\u2019m BLUE!", "blue"),
        (COLOURS, "um, can I be the red one please", "red"),
        (COLOURS, "I'm Mia and I'm blue", "blue"),
        (COLOURS, "blue because red is Tom's", "blue"),
        (COLOURS, "red, no, blue", "blue"),
        (COLOURS, "not red, blue", "blue"),
        (COLOURS, "red blue", "red"),
        (COLOURS, "go go go", "let's go"),
        (YES_NO, "yes please", "yes"),
        (YES_NO, "uh-huh", "yes"),
        (YES_NO, "okay", "yes"),
        (YES_NO, "yesss", "yes"),
        (YES_NO, "yeah", "yeah"),
        (YES_NO, "I want to", "yes"),
        (YES_NO, "I don't want to", "no"),
        (YES_NO, "no, don't stop", "no"),
        (YES_NO, "yes, stop", "yes"),
        (YES_NO, "I want to stop", "stop"),
        (YES_NO, "okay, wait please", "wait"),
        (SIZES, "I'm not little, I'm big", "big"),
        (SIZES, "middle", "medium"),
        (COLOURS, "Tom's red so I'll be blue", "blue"),
        (COLOURS, "I like red but blue is better", "blue"),
        (COLOURS, "I want the lovely shimmery blue", "blue"),
        (COLOURS, "Blue! Whales live there.", "blue"),
        (COLOURS, "blue's my favourite", "blue"),
        (COLOURS, "what? oh, red", "red"),
        (COLOURS, "Mummy, I need a wee", "i need the toilet"),
        (NUMBERS, "I'm four and a half", "four"),
        (NUMBERS, "nearly five", "four"),
        (NUMBERS, "I'm four and my brother is five", "four"),
        (NUMBERS, "there are 12 of us", "twelve"),
        (NUMBERS, "one, two, three!", "three"),
        (NUMBERS, "me and my sister", "two"),
        (NUMBERS, "me and my sister and Tom, three", "three"),
        ("cow dog", "is it the cow?", "cow"),
        ("cow dog", "cows go moo", "cow"),
        ("keybit dragon", "um, the doctor one", "doctor"),
    ],
)
def test_an_answer_is_found_in_a_childs_sentence(answers, text, phrase):
    assert understood(text, answers) == phrase


@pytest.mark.parametrize(
    ("answers", "text"),
    [
        (COLOURS, "my red hat"),
        (COLOURS, "my shoes are red and blue"),
        (COLOURS, "red or blue?"),
        (COLOURS, "blue? no way"),
        (COLOURS, "blue? I don't want that"),
        (COLOURS, "I don't want, um, blue"),
        (COLOURS, "um"),
        (COLOURS, "Blue? That's for boys"),
        (COLOURS, "blue is yucky"),
        (COLOURS, "not blue again"),
        (COLOURS, "I really don't fancy the, um, blue"),
        (COLOURS, "there are blue"),
        (NUMBERS, "my brother is five"),
        (NUMBERS, "I'm not five yet"),
        (YES_NO, "no one"),
        (YES_NO, "I didn't say yes"),
        (YES_NO, "I don't want to stop"),
        (YES_NO, "Tom, stop"),
        (SIZES, "I'm not little"),
    ],
)
def test_a_denial_or_a_mention_is_no_answer(answers, text):
    assert understood(text, answers) is None


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("my red hat", "red"),
        ("red hats aren't warm", None),
        ("red hat, blue shoes", None),
        ("the bus stop", None),
    ],
)
def test_only_one_answer_that_is_named_and_not_denied_is_worth_asking_about(text, guess):
    assert Phrasebook(load_language(), COLOURS.split(), EVERYWHERE).parse(text).guess == guess


def test_any_words_fit_the_templates_and_come_back_as_they_were_given():
    book = Phrasebook.of_phrases(load_language(), ["yeah", "giraffe"])
    said = ["yes please", "can I have the giraffe", "not the giraffe"]
    assert [book.parse(text).phrase for text in said] == ["yeah", "giraffe", None]


def test_i_dont_know_is_not_no():
    assert understood("I don't know", YES_NO) not in load_language().words["no"]


def test_half_of_a_phrase_counts_alone_but_not_with_half_of_another():
    assert understood("knock", "lets_go knock", "dragon") == "knock knock"
    assert understood("knock, knock!", "lets_go knock", "dragon") == "knock knock"
    assert understood("let's knock", "lets_go knock", "dragon") is None


def test_every_word_of_every_game_counts_among_fillers_and_never_when_denied():
    language = load_language()
    for key, phrases in language.words.items():
        game, _, meaning = key.rpartition(".")
        book = Phrasebook(language, [meaning], (), game)
        for phrase in phrases:
            for frame in ("{}", "um {} please", "the {}", "{0}, {0}!", "I want {}"):
                assert book.parse(frame.format(phrase)).phrase in phrases, frame.format(phrase)
            for frame in ("not {}", "I don't want the {}", "don't say {}"):
                assert book.parse(frame.format(phrase)).phrase is None, frame.format(phrase)


def test_the_english_templates_keep_to_the_form_that_a_family_must():
    language = load_language()
    for part, texts in (*language.templates.items(), *language.phrasings.items()):
        for template in texts:
            assert templates.checked_size(template, part) >= len(templates.expand(template)) > 0
