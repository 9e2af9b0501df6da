"""Children ask, worry, chat and change their minds, at any question."""

from dataclasses import replace

import pytest

from tests.support.evening import Played
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.settings.values import Child, Settings

GAMES = ["keybit", "dragon", "statues"]
QUESTIONS = {
    "where is the dragon?": "where",
    "is he in the living room?": "where",
    "who's winning?": "score",
    "are we nearly there?": "how_far",
    "what do I need?": "goal",
    "what's a leaf?": None,
    "why?": "why",
    "was it my fault?": "fault",
    "which one is closer?": "nearer",
    "can you show me round?": "tour",
    "does he like red?": "unknown",
}


def says(game, key):
    said = game.said_since_last_answer()
    return any(wording.text in said for wording in game.session.language.lines[key])


def at(name, topic, players="red,blue", **more):
    game = Played(name, players, **more)
    game.bots_play(until=lambda: game.topic == topic)
    assert not game.over
    return game


def looking(**more):
    return at("dragon", "knock", **more)


@pytest.mark.parametrize("name", [None, *GAMES])
def test_a_question_is_answered_at_every_kind_of_question_and_makes_no_move(name):
    game, topics = Played(name, kept=Snapshot(), family=True), set()

    def ask():
        listen, games = game.last("listen"), game.host.snapshot().games
        for text, about in QUESTIONS.items() if listen["topic"] not in topics else ():
            game.say(text)
            assert about in (None, game.last("asked")["about"]), (listen["topic"], text)
            assert game.said_since_last_answer() and not says(game, "ask.missed")
            assert (game.topic, game.last("listen")["answers"]) == (listen["topic"], listen["answers"])
            assert [one.state for one in game.host.snapshot().games] == [one.state for one in games]
        topics.add(listen["topic"])
        return name is None and game.all("start")

    game.bots_play(until=ask)
    assert len(topics) >= 2 and len(game.all("asked")) == len(topics) * len(QUESTIONS)


def test_the_answer_comes_from_the_state():
    game = Played("keybit")
    for _ in range(4):
        moves = len(game.all("moved"))
        game.bots_play(until=lambda moves=moves: len(game.all("moved")) > moves)
        game.say("where's the doctor?")
        assert game.evening.out.name(game.state.doctor) in game.said_since_last_answer()
        assert game.last("asked")["thing"] == "keybit"


@pytest.mark.parametrize("text", [*QUESTIONS, "where's my drink?", "what's red's card?", "you choose"])
def test_no_question_gives_a_secret_card_away(text):
    replies = set()
    for shift in (0, 1):
        game = at("keybit", "lets_go", rules="box")
        playing, seats = game.evening._dialogue.game, game.state.seats
        others = (*seats[shift:], *seats[:shift])
        swapped = [replace(other, name=seat.name) for seat, other in zip(seats, others, strict=True)]
        playing.state = replace(playing.state, seats=tuple(swapped))
        game.say(text)
        replies.add((game.said_since_last_answer(), playing.state.goal("red")))
    (one, card), (other, other_card) = replies
    assert one == other and card != other_card


@pytest.mark.parametrize(
    ("text", "meant"),
    [("the first one", "leaf"), ("the rock", "stone"), ("weaf", "leaf"), ("leaf, no no, log!", "log")],
)
def test_an_answer_may_point_or_use_a_childs_own_word(text, meant):
    game = looking()
    game.say(text)
    assert game.last("heard")["word"] == meant and len(game.state.turns) == 1


def test_denying_one_of_two_takes_the_other_and_one_of_three_asks_again():
    game = at("dragon", "place")
    first, second = game.last("listen")["words"]
    game.say(f"not the {first}")
    assert game.last("heard")["word"] == second
    game = looking()
    game.say("not the leaf")
    assert not game.state.turns and says(game, "talk.refused")


def test_fear_is_answered_first_and_makes_the_dragon_gentle():
    game = Played("dragon")
    assert game.topic == "roar" and not game.state.gentle
    game.say("I'm scared")
    assert says(game, "talk.scared") and game.state.gentle
    assert game.last("asked")["about"] == "scared" and game.last("listen")["player"] == "blue"


@pytest.mark.parametrize("name", [None, *GAMES])
def test_a_hurt_pauses_and_a_farewell_asks_nothing_more(name):
    game = Played(name)
    game.say("mummy he pushed me")
    assert game.topic == "pause" and says(game, "talk.hurt")
    game.say("let's go")
    game.say("night night")
    assert game.over and "?" not in game.said_since_last_answer()
    assert len(game.host.snapshot().games) == bool(name)


def test_a_bored_child_is_offered_another_game_and_this_one_is_kept():
    game = looking()
    state = game.state
    game.say("this is boring")
    game.say("no")
    assert game.topic == "knock"
    game.say("this is boring")
    game.say("yes")
    assert game.topic == "game"
    game.bots_play(until=lambda: len(game.all("start")) == 2)
    assert game.last("start")["game"] == "keybit" and game.host.snapshot().games[0].state == state


def test_chatter_is_never_called_unheard_and_in_time_makes_the_question_easier():
    game = looking()
    for _ in range(2):
        game.say("my tooth is wobbly")
        assert says(game, "talk.story") and not says(game, "ask.missed")
    assert game.last("listen")["answers"][:2] == ["yes", "no"] and not game.state.turns


def test_laughing_breaks_a_silence_and_chatter_lets_a_key_be():
    game = Played("statues")
    game.bots_play(until=lambda: game.listen.challenge == "still")
    game.say("hee hee he moved!")
    assert not game.last("challenge")["passed"]
    game = at("keybit", "key")
    listens = len(game.all("listen"))
    game.say("my tooth is wobbly")
    assert len(game.all("listen")) == listens


def test_a_correction_over_the_story_is_as_if_it_had_been_said_at_first():
    game, straight = looking(), looking()
    straight.say("log")
    requests = game.session.handle(m.Heard(game.t, "leaf", game.t))
    corrections = next(one for one in requests if isinstance(one, m.Watch)).corrections
    assert corrections.parse("no , log").phrase == "log"
    game.send(m.CutIn(game.t + 1.5, "log", game.t + 0.8, unsaid=2, corrects=True))
    assert game.state == straight.state and game.all("undone")
    assert game.last("listen") | {"t": 0} == straight.last("listen") | {"t": 0}


@pytest.mark.parametrize("text", ["no, blue", "I meant blue", "no wait, I want to be blue"])
def test_a_colour_can_be_changed_at_the_next_question(text):
    game = Played(kept=Snapshot())
    for said in ("dragon", "one", "red", text, "five"):
        game.say(said)
    assert [player["name"] for player in game.last("start")["players"]] == ["blue"]


def test_the_next_childs_answer_is_no_correction_unless_it_says_so():
    game = looking()
    game.say("leaf")
    game.say("no, stone")
    assert len(game.state.turns) == 2
    game = looking()
    game.say("leaf")
    game.say("I meant the stone")
    assert len(game.state.turns) == 1 and game.all("undone")


@pytest.mark.parametrize(("answer", "turns"), [("yes", 0), ("oops", 0), ("no", 1), ("can we swap?", 1)])
def test_a_sentence_that_may_mean_oops_is_checked_first(answer, turns):
    game = looking()
    game.say("leaf")
    game.say("can we swap chairs?")
    assert game.topic == "oops" and len(game.state.turns) == 1
    game.say(answer)
    assert len(game.state.turns) == turns


def test_turning_a_key_down_takes_nothing_back():
    game = at("keybit", "key")
    game.say("no, not that one")
    assert not says(game, "talk.changed") and game.topic == "key"


def test_an_animals_noise_does_for_its_name():
    game = at("dragon", "challenge_animals", seed=6)
    noises = {"cat": "meow", "cow": "moo", "duck": "quack", "pig": "oink", "dog": "woof", "owl": "hoot"}
    asked = game.listen.words
    assert {*asked} & {*noises}
    game.say(" and ".join(noises.get(animal, animal) for animal in asked))
    assert game.last("challenge")["passed"]


def test_who_found_the_most_is_told_child_by_child_after_a_team_game():
    game = Played(None)
    game.bots_play(until=lambda: game.topic == "another", games=["keybit", "statues"])
    game.say("who got the most drinks?")
    said = game.said_since_last_answer()
    assert said.count(" has ") + said.count(" hasn't ") >= 2


def test_a_dance_is_explained_to_a_child_who_asks_how_it_goes():
    game = at("statues", "move")
    game.say("how do you dance like a fish?")
    assert says(game, "statues.teach_fish") and game.topic == "move"


def test_in_a_race_the_score_says_how_many_drinks_win():
    game = at("keybit", "lets_go", mode="race")
    game.say("how many do you need to win?")
    assert f"It takes {game.session.language.name(str(game.state.cards_to_win))} to win." in (
        game.said_since_last_answer()
    )


def test_how_long_is_left_is_told_from_the_state():
    game, asking_the_score = looking(), looking()
    game.say("is it nearly finished?")
    asking_the_score.say("score")
    assert game.said_since_last_answer() == asking_the_score.said_since_last_answer()


def test_in_the_key_race_nothing_listens_for_a_correction():
    game = at("keybit", "key")
    game.bots_play(until=lambda: game.topic == "key" and game.last("offer")["helpful"])
    requests = game.session.handle(m.Heard(game.t, "me", game.t))
    watches = [one for one in requests if isinstance(one, m.Watch)]
    assert game.all("pulled") and watches and not any(one.corrections for one in watches)


def cannot_see(name):
    return Played(name, settings=Settings(children={"blue": Child(cant_see=True)}))


@pytest.mark.parametrize("name", ["keybit", "dragon"])
def test_a_child_who_cannot_see_is_offered_a_tour(name):
    game = cannot_see(name)
    assert (game.topic, game.last("listen")["player"]) == ("tour", "blue")
    game.say("yes")
    assert game.last("asked")["about"] == "tour"
    assert says(game, {"keybit": "keybit.about_kitchen", "dragon": "dragon.about_pond"}[name])
    assert Played(name).topic != "tour"


def test_each_new_room_is_described_once_and_only_for_a_child_who_cannot_see():
    for game, times in ((cannot_see("keybit").bots_play(), 1), (Played("keybit").bots_play(), 0)):
        said, lines = [event["text"] for event in game.all("say")], game.session.language.lines
        for room in {"hall"} | {event["room"] for event in game.all("moved")}:
            assert sum(said.count(one.text) for one in lines[f"keybit.about_{room}"]) == times, room


def press_for(game, words):
    """Keeps still until a prompt with these words, and returns how many prompts went by."""
    for waited in range(12):
        if words in game.last("say")["text"]:
            game.signal("/press red")
            return waited
        game.keep_silent()
    raise AssertionError(f"never offered: {words}")


@pytest.mark.parametrize(
    ("words", "event"),
    [("explain", None), ("how the game is going", "asked"), ("last go again", "undone"), ("break", "paused")],
)
def test_a_switch_reaches_the_commands(words, event):
    game = looking(players="red:switch")
    press_for(game, "leaf")
    assert game.topic == "knock"
    press_for(game, "some help")
    press_for(game, words)
    assert game.all(event) if event else says(game, "dragon.help_pick")


def test_one_missed_press_costs_few_prompts():
    game = looking(players="red:switch")
    game.keep_silent()
    assert press_for(game, "leaf") == 3  # the two other places, and one for all the commands
    game = at("keybit", "lets_go", "red:switch")
    game.keep_silent()
    assert game.topic == "lets_go"


def test_a_switch_roars():
    game = Played("dragon", "red:switch")
    game.signal("/press red")
    assert m.Play("key_lion") in game.requests


def test_a_switch_has_its_turn_at_the_teams_choices():
    game = Played("statues", "red,blue:switch").bots_play()
    asked = [listen["player"] for listen in game.all("listen") if listen["kind"] == "choice"]
    assert asked[0] == "blue" and None in asked


@pytest.mark.parametrize("name", GAMES)
def test_one_childs_goodbye_in_a_quick_question_never_ends_the_evening(name):
    game = Played(name)
    game.bots_play(until=lambda: game.topic == "key" or game.listen.challenge)
    game.say("bye bye")
    assert game.topic == "who"


def test_a_challenge_takes_its_words_from_a_sentence():
    game = Played("statues")
    game.bots_play(until=lambda: game.listen.challenge in ("animals", "whisper"))
    words = " and then a ".join(game.last("challenge_set")["words"])
    challenges = len(game.all("challenge"))
    game.say(f"um, {words}, easy peasy")
    assert len(game.all("challenge")) == challenges + 1 and game.last("challenge")["passed"]


@pytest.mark.parametrize(
    ("name", "text", "passed"),
    [
        ("whisper", "my gran put {} in her handbag", None),
        ("whisper", "i pick the {} out of my burger", None),
        ("whisper", "the magic word is {}", True),
        ("whisper", "{}, please open up now", True),
        ("claps", "there, i did three", None),
        ("claps", "we went to the zoo yesterday", None),
    ],
)
def test_talk_in_a_challenge_is_answered_and_neither_passes_nor_fails_it(name, text, passed):
    games = (Played("statues", seed=seed) for seed in range(20))
    game = next(one for one in games if not one.bots_play(until=lambda: one.listen.challenge == name).over)  # noqa: B023
    tries = len(game.all("challenge"))
    game.say(text.format(game.listen.words[0]))
    assert [one["passed"] for one in game.all("challenge")[tries:]] == [passed] * (passed is not None)
    assert passed or game.topic == f"challenge_{name}"


def test_saying_clap_for_each_one_passes_for_claps():
    game = at("dragon", "challenge_claps")
    game.say(", ".join(["clap"] * game.last("challenge_set")["count"]))
    game.keep_silent()
    assert game.last("challenge")["passed"]


def test_a_game_that_is_named_in_place_of_yes_is_not_asked_for_again():
    game = Played(None)
    game.bots_play(until=lambda: game.topic == "another", games=["keybit", "statues"])
    game.say("can we do the dragon one now?")
    assert game.topic == "same_team"
    game.bots_play(until=lambda: len(game.all("start")) == 2)
    assert game.last("start")["game"] == "dragon"
