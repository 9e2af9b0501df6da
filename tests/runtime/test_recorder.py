"""`--record-answers`, with the real host and synthetic children in a simulated room."""

import csv
import errno
from contextlib import closing

import numpy as np
import pytest
import soundfile

from tests.support.evening import Played, run_command
from tests.support.hearing import listen, shared_recogniser
from voice_game.api.errors import VoiceGameError
from voice_game.cli.common import chosen_answer_folder, open_session
from voice_game.cli.parser import build_parser
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.host import messages as m
from voice_game.listening.events import Word
from voice_game.listening.recordings import read_recording
from voice_game.runtime.live import LiveSession
from voice_game.settings.values import Settings
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator
from voice_game.storage import recorded_answers
from voice_game.storage.recorded_answers import Answer, AnswerFolder
from voice_game.tools.demo import simulated_audio

ANSWER = Answer(np.zeros(800, np.float32), "red", "red", ("red", "let's go"), 'Say "red",\tplease.', "sure")


@pytest.fixture
def play(vosk_model):
    def play(said, *flags):
        """Says one thing at each question, and returns the events."""
        args = build_parser().parse_args(["play", "keybit", "--players", "red", "--seed", "1", *flags])
        folder, room, events, said = chosen_answer_folder(args), SimulatedRoom(Acoustics()), [], list(said)
        with (
            closing(open_narrator("pyttsx3", fetch=False)) as narrator,
            open_session(args, Settings(), game=True, transcript=False, recording=bool(folder)) as session,
        ):
            audio = simulated_audio(room, shared_recogniser(vosk_model), narrator, Settings())
            session.watchers.append(events.append)
            live = LiveSession(session, audio, folder)
            live.start()
            for word in [*said, None]:
                seen = len(events)
                while not any(event["event"] == "listen" for event in events[seen:]):
                    live.step()
                if word:
                    room.speak(child_voice(word, 1), after=0.6)
            live.close()
        return events

    return play


def manifest(folder):
    with (folder / "manifest.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_each_answer_is_kept_with_its_question_but_nothing_of_a_pause(play, tmp_path, vosk_model):
    events = play(
        ["my rabbit has very long ears", "wait", "let's go"], "--record-answers", str(tmp_path / "kept")
    )
    said = [event["text"] for event in events if event["event"] == "say"]
    assert "recording" in said[0]
    assert "unpaused" in [event["event"] for event in events]
    missed, wait = manifest(tmp_path / "kept")
    assert (missed["text"], missed["kind"]) == ("", "chatter") and missed["outcome"] in ("missed", "talk")
    assert (wait["text"], wait["outcome"], wait["kind"], wait["speaker"]) == (
        "wait",
        "sure",
        "word",
        "anyone",
    )
    assert wait["question"] in said and "let's go" in wait["words"].split(",")
    file = tmp_path / "kept" / wait["file"]
    assert (soundfile.info(file).samplerate, soundfile.info(file).channels) == (16_000, 1)
    again = listen(shared_recogniser(vosk_model), np.pad(read_recording(file), (0, 16_000)), ["wait", "red"])
    assert [event.word for event in again if isinstance(event, Word)] == ["wait"]
    assert len([*(tmp_path / "kept").iterdir()]) == 3


def test_an_answer_is_kept_with_the_colour_that_was_asked(play, tmp_path):
    play(["red"], "--rules", "box", "--players", "red,blue", "--record-answers", str(tmp_path / "kept"))
    assert [(row["text"], row["speaker"]) for row in manifest(tmp_path / "kept")] == [("red", "red")]


def test_without_the_flag_no_sound_is_stored_and_none_is_announced(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    events = play(["let's go"])
    assert "heard" in [event["event"] for event in events]
    assert not any("recording" in event.get("text", "") for event in events)
    stored = {file.name for file in tmp_path.rglob("*") if file.is_file() and "speech" not in file.parts}
    assert {name for name in stored if not name.endswith(".lock")} == {"save.json"}


def test_a_full_disk_is_told_once_and_the_game_goes_on(play, tmp_path, monkeypatch, capsys):
    def full(path, content, write=recorded_answers.write_whole):
        if path.suffix == ".tsv":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    monkeypatch.setattr(recorded_answers, "write_whole", full)
    events = play(["again", "let's go"], "--record-answers", str(tmp_path / "kept"))
    assert [event["word"] for event in events if event["event"] == "heard"] == ["again", "let's go"]
    assert capsys.readouterr().err.count("No space left") == 1
    assert not [*(tmp_path / "kept").iterdir()]


@pytest.mark.parametrize("recording", [True, False])
def test_no_press_or_word_skips_the_notice(recording):
    game = Played("keybit", recording=recording)
    host = type(game.host)(game.evening)
    assert any(isinstance(request, m.Watch) for request in host.start(0)) != recording
    assert (m.Hush() in host.handle(m.Pressed(1))) != recording


@pytest.mark.parametrize("command", [["play", "keybit"], ["speaker"], []])
def test_a_folder_that_cannot_be_written_is_refused_before_play(tmp_path, command):
    (tmp_path / "file").touch()
    result = run_command(*command, "--record-answers", str(tmp_path / "file" / "kept"))
    assert result.returncode == 1 and not result.stdout
    assert "Can't keep answers" in result.stderr and len(result.stderr.splitlines()) == 1


def test_the_service_keeps_answers_in_the_same_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unit = run_command("speaker", "install", "--dry-run", "--record-answers", "kept").stdout
    assert f"--record-answers={tmp_path / 'kept'}" in unit and not (tmp_path / "kept").exists()


def test_a_parents_corrections_in_a_spreadsheet_survive(tmp_path):
    AnswerFolder(tmp_path).keep(ANSWER)
    (row,) = manifest(tmp_path)
    row |= {"text": "blue", "age": "4"}
    with (tmp_path / "manifest.tsv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter="\t").writerows([[*row][::-1], [*row.values()][::-1], []])
    AnswerFolder(tmp_path).keep(ANSWER)
    first, second = manifest(tmp_path)
    assert first == row
    assert (second["text"], second["question"], second["age"]) == ("red", ANSWER.question, "")


@pytest.mark.parametrize("content", [b"file\tkind\ttext\tspeaker\n", "file\t".encode("utf-16")])
def test_another_manifest_is_refused_and_left_alone(tmp_path, content):
    (tmp_path / "manifest.tsv").write_bytes(content)
    with pytest.raises(VoiceGameError, match=r"manifest\.tsv"):
        AnswerFolder(tmp_path)
    assert (tmp_path / "manifest.tsv").read_bytes() == content
