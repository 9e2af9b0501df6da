"""A parent's phone, in Chromium."""

import json
import subprocess
import sys
from contextlib import contextmanager
from datetime import datetime, timedelta

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Dialog, expect

from tests.parents.running import HOME_ADDRESS, PATIENCE, Running, free_port, product, until
from voice_game.cli.game_settings import load_settings
from voice_game.runtime.installed_games import load_language
from voice_game.speaking.children import child_voice

pytestmark = pytest.mark.usefixtures("home_network")
expect.set_options(timeout=PATIENCE * 1000)
RAW = ["--raw", "--format=float32le", "--rate=16000", "--channels=1"]
MARKUP = "<b>Zoë</b> [[x]] {name}"


def faults(page):
    return [(one["id"], one["nodes"][0]["html"]) for one in Axe().run(page).response["violations"]]


def pass_gate(page):
    expect(page.locator("#gate-words")).not_to_be_empty()
    page.fill("#gate-answer", product(page.inner_text("#gate-words").rstrip("?").split()[-3:]))
    page.tap("#gate-go")


def type_code(page, code):
    page.fill("#code", code)
    page.get_by_role("button", name="Pair", exact=True).tap()
    expect(page.locator("#code")).to_have_value("")


def field(page, key):
    return page.locator(f'.field[data-key="{key}"]')


def fill(page, key, value):
    box = field(page, key).locator("input")
    box.fill(value)
    box.press("Enter")
    expect(field(page, key)).to_contain_text("Saved")


def unfold(page, title):
    page.locator("summary", has=page.get_by_role("heading", name=title, exact=True)).tap()


@contextmanager
def room(virtual_room):
    """Gives the environment of a private sound server."""
    hold = "import json, os; print(json.dumps(dict(os.environ)), flush=True); os.read(0, 1)"
    with subprocess.Popen(
        [virtual_room, sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        yield json.loads(holder.stdout.readline())


def loudest(env, act):
    """The loudspeaker's peak, from the sound that `act` causes until a second and a half of silence."""
    command = ["parec", "-d", "speaker.monitor", "--latency-msec=50", *RAW]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as recorder:

        def peak():
            return np.abs(np.frombuffer(recorder.stdout.read(6400), np.float32)).max()

        peaks = [peak()]
        act()
        while len(peaks) < 10 * PATIENCE and not (max(peaks) > 0.001 > max(peaks[-15:])):
            peaks.append(peak())
        recorder.terminate()
    return max(peaks)


def test_a_phone_pairs_names_a_child_lowers_the_volume_and_sets_bedtime_and_the_speaker_obeys(
    visit, virtual_room, vosk_model, settings_file, home
):
    with Running("play", "keybit", "--players=red", "--text") as earlier:
        earlier.type("")
    settings_file.write_text(f"# Ours\nshare_parents_page = true\nparents_port = {free_port()}\nvolum = 3\n")
    (home / "phones.json").write_text(  # or it would first say where its page is
        '{"version": 1, "phones": [{"id": "1", "kind": "iPad", "paired": "2026-01-01", "sha256": ""}]}'
    )
    with (
        room(virtual_room) as env,
        Running("speaker", "--voice=pyttsx3", f"--model={vosk_model}", env=env) as speaker,
    ):
        page = visit(speaker.url(HOME_ADDRESS))
        page.set_default_timeout(PATIENCE * 1000)
        until(lambda: speaker.logged("sleep"))
        expect(page.locator("#inside")).to_be_hidden()
        spoken_code = loudest(env, lambda: pass_gate(page))
        type_code(page, speaker.code())
        expect(page.locator("#problems")).to_contain_text("Did you mean volume?")
        settings_file.write_text(settings_file.read_text().replace("volum = 3", ""))
        expect(page.locator("#trouble")).to_be_hidden()

        unfold(page, "Children")
        page.locator("[data-child=red] > summary").tap()
        fill(page, "red.name", "Ruby")
        fill(page, "volume", "30")
        unfold(page, "Voice and sound")
        lowered = loudest(env, page.get_by_role("button", name="Hear the voice").tap)
        assert 0.001 < lowered < spoken_code / 3

        def woken():
            call = child_voice("let's play", 0).astype(np.float32).tobytes() + bytes(128_000)
            subprocess.run(["pacat", "-d", "mouth", *RAW], input=call, env=env, check=True)
            return speaker.logged("wake")

        until(woken)
        until(lambda: "Ruby" in speaker.said())
        expect(page.locator("#doing")).to_have_text("Playing now")
        page.once("dialog", lambda dialog: dialog.accept())
        for label, hours in (("Asleep from", -1), ("Until", 2)):
            page.get_by_label(label).fill(f"{datetime.now() + timedelta(hours=hours):%H:%M}")
        expect(page.locator("#doing")).to_have_text("Silent for bedtime")
        until(lambda: len(speaker.logged("sleep")) == 2)
        assert speaker.logged("say")[-1]["text"] == load_language().lines["host.goodnight"][0].text
        assert len(woken()) == 1

        subprocess.run(["pactl", "exit"], env=env, check=True)
        expect(page.locator("#problems")).to_contain_text("microphone")
    assert settings_file.read_text().startswith("# Ours\n")
    expect(page.locator("#lost")).to_contain_text("doesn't answer")


def test_the_sixth_code_is_refused_though_it_is_right(visit, settings_file):
    settings_file.write_text("share_parents_page = true")
    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url(HOME_ADDRESS))
        pass_gate(page)
        for _ in range(5):
            type_code(page, "12345")
        type_code(page, game.code())
        expect(page.locator("#code-error")).to_contain_text("Too many wrong codes")
        assert faults(page) == []
        page.reload()
        expect(page.locator("#gate")).to_be_visible()
        expect(page.locator("#inside")).to_be_hidden()


def test_at_this_computer_names_stay_text_refusals_stand_by_their_field_and_axe_passes(visit):
    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url())
        expect(page.locator("#gate-words")).not_to_be_empty()
        assert faults(page) == []
        pass_gate(page)
        unfold(page, "Children")
        page.locator("#free-colours").get_by_role("button", name="Green").tap()
        fill(page, "green.name", MARKUP)
        expect(page.locator("#children-brief")).to_have_text(MARKUP)
        assert page.locator("b").count() == 0 and load_settings().children["green"].name == MARKUP

        age = page.get_by_label("Age", exact=True)
        age.fill("40")
        age.press("Enter")
        expect(age).to_have_accessible_description("It must be a whole number from 2 to 12.")
        expect(age).to_have_value("40")
        page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert faults(page) == []
        page.set_viewport_size({"width": 320, "height": 568})
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        fill(page, "green.age", "4")
        expect(age).to_have_attribute("aria-invalid", "false")

        for answer, children in ((Dialog.dismiss, 1), (Dialog.accept, 0)):
            page.once("dialog", lambda dialog, answer=answer: answer(dialog))
            page.locator(".child").get_by_role("button", name=f"Delete {MARKUP}").tap()
            expect(page.locator(".child")).to_have_count(children)
        page.tap("#lock")
        expect(page.locator("#gate")).to_be_visible()


def test_a_failed_save_can_be_tried_again_and_only_what_counts_is_called_saved(visit, settings_file):
    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url())
        pass_gate(page)
        settings_file.write_text("blue]")
        field(page, "volume").locator("input").fill("40")
        expect(field(page, "volume")).to_contain_text("line 1")
        settings_file.write_text("")
        page.get_by_role("button", name="Try again").tap()
        expect(field(page, "volume")).to_contain_text("Saved")
        expect(page.get_by_role("button", name="Try again")).to_be_hidden()

        page.get_by_label("Asleep from").fill("19:45")
        expect(field(page, "quiet_hours").get_by_role("status")).to_have_text("Not in force")
        expect(field(page, "quiet_hours")).to_contain_text("Only the shelf speaker")
        assert settings_file.read_text().split("\n")[:2] == ["volume = 40", 'quiet_hours = "19:45-07:00"']


def test_going_back_from_the_table_screen_finds_the_page_locked(visit):
    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url())
        pass_gate(page)
        expect(page.locator("#inside")).to_be_visible()
        page.goto(game.url().removesuffix("parents"))
        page.go_back()
        expect(page.locator("#gate")).to_be_visible()
        expect(page.locator("#inside")).to_be_hidden()
        assert page.evaluate("fetch('/parents/state').then((reply) => reply.status)") == 403


def test_what_deleting_has_to_leave_is_named_and_can_be_removed(visit, settings_file):
    settings_file.write_text('[red]\nname = "Zoë"', encoding="utf-8")
    old = settings_file.with_name("settings-old-1.toml")
    old.write_text('[red]\nname = "Zoë"', encoding="latin-1")
    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url())
        page.on("dialog", lambda dialog: dialog.accept())
        pass_gate(page)
        unfold(page, "Children")
        page.locator("[data-child=red] > summary").tap()
        page.get_by_role("button", name="Delete Zoë").tap()
        expect(page.locator("#leftovers")).to_contain_text(f"{old} can't be read")
        page.get_by_role("button", name="Delete this file").tap()
        expect(page.locator("#left")).to_be_hidden()
        assert not old.exists()


def test_the_page_is_ready_to_play_only_if_the_loudspeaker_was_heard(visit):
    findings = [("loudspeaker", "unsure"), ("red", "ok")]

    def with_findings(route):
        state = route.fetch().json()
        if "check" in state:
            state["check"]["findings"] = [{"part": one, "verdict": how, "text": ""} for one, how in findings]
        route.fulfill(json=state)

    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url())
        pass_gate(page)
        unfold(page, "Sound check")
        page.route("**/parents/state", with_findings)
        expect(page.locator("#verdict")).to_contain_text("Answer the question")
        for answer, verdict in (("No", "needs mending"), ("Yes", "Ready to play")):
            page.locator("#heard").get_by_role("button", name=answer).tap()
            expect(page.locator("#verdict")).to_contain_text(verdict)
        page.unroute_all(behavior="wait")
