"""What the interpreter makes of sentences, at one question each."""

import random

import pytest

from voice_game.host.commands import EVERYWHERE
from voice_game.language.corrections import Corrections
from voice_game.language.interpreter import Interpreter, Setting
from voice_game.language.topics import Topics
from voice_game.runtime.installed_games import load_language

ENGLISH = load_language()
TOPICS = {game: Topics(ENGLISH, game) for game in ("", "keybit", "dragon", "statues")}


def asking(game, answers, *, choice=True, **more):
    answers = tuple(answers.split())
    return Interpreter(TOPICS[game], Setting(answers, EVERYWHERE, answers if choice else (), **more))


ROOMS = asking("keybit", "kitchen hall", aliases={"pig": "kitchen", "dog": "hall"})
KEEPERS = asking("dragon", "goose parrot", aliases={"nearer": "parrot", "farther": "goose"})
HIDING = asking("dragon", "leaf stone log")
PRIZES = asking("statues", "crown cake drum")
LOBBY = asking("", "keybit dragon statues")
COLOURS = asking("", "red blue green yellow", choice=False)
COUNT = asking("", "1 2 3 4 5", choice=False)
RACE = asking("keybit", "red blue me pig", choice=False, race=True)
ROAR = asking("dragon", "roar", choice=False, may_decline=True)
YES_NO = asking("", "yes no", choice=False)


def meant(question, text):
    parse = question.parse(text.lower())
    if remark := parse.remark:
        return " ".join(dict.fromkeys(filter(None, (remark.kind, remark.about, remark.thing))))
    return question.meaning(parse.phrase) or parse.phrase or f"{question.meaning(parse.guess)}?"


@pytest.mark.parametrize(
    ("question", "text", "meaning"),
    [
        (ROOMS, "the doggy one", "hall"),
        (ROOMS, "not the hall", "kitchen"),
        (ROOMS, "I don't want to go in the kitchen", "hall"),
        (ROOMS, "is he in the kitchen?", "question where"),
        (ROOMS, "why does he need drinks?", "question why drink"),
        (ROOMS, "garden", "refusal wish garden"),
        (KEEPERS, "the near one", "parrot"),
        (KEEPERS, "which one is nearer?", "question nearer"),
        (KEEPERS, "not the honky one", "parrot"),
        (KEEPERS, "the honk honk bird", "goose"),
        (KEEPERS, "I want the goose and she wants the parrot", "question disagree goose"),
        (HIDING, "the middle one", "stone"),
        (HIDING, "leaf no no stone", "stone"),
        (HIDING, "The log! Is it a path?", "log"),
        (HIDING, "is he going to eat us?", "feeling scared dragon"),
        (HIDING, "I'm not scared", "feeling happy"),
        (HIDING, "this is boring it's always leaves and logs", "feeling bored leaf"),
        (HIDING, "the stony one", "stone"),
        (COLOURS, "Red, no blue.", "blue"),
        (KEEPERS, "goose, no parrot, do the parrot", "parrot"),
        (KEEPERS, "goose, not the parrot", "goose"),
        (KEEPERS, "no parrot, goose", "goose"),
        (HIDING, "leaf, no the log", "log"),
        (KEEPERS, "do parrots eat worms", "question unknown parrot"),
        (KEEPERS, "does the goose honk?", "question what_is goose"),
        (HIDING, "why did he fall over?", "question why_else dragon"),
        (HIDING, "why did the dragon get to move?", "question moved dragon"),
        (COUNT, "One, two, and me, three.", "3?"),
        (KEEPERS, "I don't like parrots they're scary", "feeling scared parrot"),
        (KEEPERS, "the other one not the parrot", "goose"),
        (ROAR, "stop the game I don't want to do shouting", "command stop"),
        (YES_NO, "no thank you I'm going to do my Lego", "no"),
        (PRIZES, "the one you can eat", "cake"),
        (PRIZES, "can we have all of them?", "refusal all"),
        (LOBBY, "Statues. No, the drinks one.", "keybit"),
        (LOBBY, "moosical tatchoos", "statues"),
        (COLOURS, "lellow", "yellow"),
        (COLOURS, "the same colour as grass", "green"),
        (COUNT, "me and Ava and my brother", "3"),
        (COUNT, "just me and my little brother", "2"),
        (HIDING, "I got it wrong", "question fault"),
        (COUNT, "does Daddy count?", "question rules"),
        (ROAR, "Raaaah!", "roar"),
        (ROAR, "I'm too shy", "refusal turn"),
        (YES_NO, "again, again!", "yes"),
        (YES_NO, "No. Oh, go on then, yes", "yes"),
        (YES_NO, "I can nearly tie my laces", "chatter story"),
        (KEEPERS, "The goose. No wait, geese peck, the parrot", "parrot"),
        (KEEPERS, "the goose no wait the parrot", "parrot"),
        (KEEPERS, "not the goose, the goose is loud", "parrot"),
        (KEEPERS, "the honky one because she's nearer", "goose"),
        (KEEPERS, "can I have the goose and the parrot?", "refusal all goose"),
        (PRIZES, "I don't want the cake or the crown", "drum"),
        (COUNT, "Three. Oh, he has gone. Two.", "2?"),
        (HIDING, "what happens if I get the wrong one?", "question if_we_lose"),
        (HIDING, "what happens when it is bedtime?", "question if_we_lose"),
        (HIDING, "where did the zebra go?", "question unknown"),
        (HIDING, "what's a mane?", "question what_is mane"),
        (HIDING, "Mummy's cooking", "chatter"),
        (PRIZES, "drub", "drum?"),
        (
            asking("dragon", "sweetie", choice=False),
            "no, that's our sweetie, I want to keep it",
            "chatter sweetie",
        ),
        (YES_NO, "no thank you, we're having tea now", "farewell"),
        (LOBBY, "is it a real dragon?", "question pretend dragon"),
        (LOBBY, "the dancing one, where you have to stop", "statues"),
        (KEEPERS, "we did the goose already", "parrot"),
        (HIDING, "that one there", "refusal vague"),
    ],
)
def test_a_sentence_is_sorted(question, text, meaning):
    assert meant(question, text) == meaning


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (HIDING, "I want Green to go"),
        (HIDING, "my dad cut down a tree"),
        (KEEPERS, "can I go swimming tomorrow?"),
        (PRIZES, "I want to eat my lunch outside"),
        (COLOURS, "I'm wearing my dinosaur socks"),
        (LOBBY, "be quiet, Tom"),
        (LOBBY, "tiger"),
        (Interpreter(TOPICS[""], Setting(("dragon", "yellow"), options=("dragon",))), "have some bananas"),
        (COLOURS, "but it will be"),
        (RACE, "I don't need the pig"),
        (RACE, "oink oink"),
    ],
)
def test_a_clue_in_other_talk_is_no_answer(question, text):
    assert not question.parse(text.lower()).is_answer


@pytest.mark.parametrize("question", [ROOMS, KEEPERS, HIDING, PRIZES, LOBBY, COLOURS, RACE])
def test_no_question_about_an_answer_is_that_answer(question):
    forms = ("where is the {}", "what's a {}", "why the {}", "is he in the {}", "how far is the {}")
    for answer in question._setting.answers:
        for form in forms if answer != "me" else ():
            for mark in ("", "?"):
                text = form.format(ENGLISH.phrases(answer, question.topics.game)[0]) + mark
                assert question.parse(text).remark.kind == "question", text


def test_in_a_race_two_colours_are_two_children():
    parse = RACE.parse("red, no, blue")
    assert (parse.phrase, parse.others) == ("red", ("blue",))
    assert COLOURS.parse("red, no, blue").phrase == "blue"


@pytest.mark.parametrize(
    ("question", "given", "text", "phrase"),
    [
        (COLOURS, "red", "no, blue", "blue"),
        (COLOURS, "red", "I mean the yellow one", "yellow"),
        (COLOURS, "red", "blue", None),
        (COLOURS, "red", "no, red", None),
        (COLOURS, "red", "no, not blue", None),
        (COLOURS, "red", "I don't want red, I want blue", "blue"),
        (YES_NO, "yes", "I mean no", "no"),
        (YES_NO, "yes", "statues, hang on, no, the dragon race", None),
        (YES_NO, "yes", "no no", None),
    ],
)
def test_a_correction_needs_a_change_of_mind_and_another_answer(question, given, text, phrase):
    assert Corrections(question, given).parse(text).phrase == phrase


def test_any_jumble_of_words_is_sorted_as_something():
    chance, words = random.Random(1), " ".join(HIDING.examples).split()
    words += [*"?!.,{}$^()[]\\'-", "\u2019", "\u00e9", "9", "\0"] * 300
    for _ in range(400):
        text = " ".join(chance.choices(words, k=chance.randrange(9)))
        parse = chance.choice([HIDING, COUNT, RACE, ROAR]).parse(text)
        assert parse.phrase or parse.guess or parse.remark, text


def test_every_question_and_feeling_has_a_reply():
    of_the_game = {"where", "how_far", "score", "goal", "what_is", "why", "tour", "options", "advice"}
    replies = {key.removeprefix("talk.").removeprefix("answer_") for key in ENGLISH.lines}
    assert {*ENGLISH.talk.question, *ENGLISH.talk.feeling} - of_the_game <= replies
    assert {*ENGLISH.talk.command} <= {*EVERYWHERE}
