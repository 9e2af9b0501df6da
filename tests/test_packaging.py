"""The locks, the wheel, and installs into clean environments."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import wave
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from voice_game.tools.bots import Bots

PROJECT = Path(__file__).resolve().parent.parent
LOCKS = PROJECT / "scripts" / "locks"
PYPROJECT = tomllib.loads((PROJECT / "pyproject.toml").read_text())
PYTHONS = ("3.11", "3.12", "3.13")
# Raspberry Pi OS 12 has glibc 2.36.
PLATFORMS = {
    "x86_64-manylinux_2_36": {"sys_platform": "linux", "platform_machine": "x86_64"},
    "aarch64-manylinux_2_36": {"sys_platform": "linux", "platform_machine": "aarch64"},
    "aarch64-apple-darwin": {"sys_platform": "darwin", "platform_machine": "arm64"},
    "x86_64-pc-windows-msvc": {"sys_platform": "win32", "platform_machine": "AMD64"},
}
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "srt")
SHORT_GAME = ("keybit", "--players", "red,blue", "--cards", "1", "--seed", "1")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done


def uv(*words, **options):
    if not shutil.which("uv"):
        pytest.skip("needs uv")
    command = ("uv", "--no-python-downloads", *words)
    # The versions are pinned, so what uv has cached of the index serves as well, and is far quicker.
    cached = subprocess.run([*command, "--offline"], capture_output=True, text=True, **options)
    return cached if cached.returncode == 0 else run(*command, **options)


def pins(part):
    lines = (LOCKS / f"{part}.txt").read_text().splitlines()
    return [Requirement(line.removesuffix(" \\")) for line in lines if "==" in line]


def applying(requirements, python, platform):
    facts = {"python_version": python, "python_full_version": f"{python}.0", **PLATFORMS[platform]}
    return [each for each in requirements if not each.marker or each.marker.evaluate(facts)]


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_the_locks_agree_with_each_other_and_with_pyproject(python, platform):
    project = PYPROJECT["project"]
    parts = {
        "play": project["dependencies"],
        **project["optional-dependencies"],
        **PYPROJECT["dependency-groups"],
    }
    versions = {}
    for part, needs in parts.items():
        locked = applying(pins("play") + pins(part), python, platform)
        for pin in locked:
            version = str(pin.specifier).removeprefix("==")
            assert versions.setdefault(pin.name, version) == version, pin.name
        for need in applying(map(Requirement, needs), python, platform):
            name = canonicalize_name(need.name)
            assert name in {pin.name for pin in locked}, f"{name} is not locked: run scripts/renew-locks"
            assert versions[name] in need.specifier, f"{name} is out of date: run scripts/renew-locks"


@pytest.mark.parametrize("lock", sorted(LOCKS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_lock_holds_nothing_but_pins_with_hashes(lock):
    pin = r"[\w.-]+==[\w.]+( ; [^/\n]+)?( \\\n    --hash=sha256:[0-9a-f]{64})+\n"
    assert re.sub(f"(?m)^(#.*\n|{pin})", "", lock.read_text()) == ""


@pytest.mark.index
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_the_dependencies_resolve_to_wheels_for_every_platform(python, platform):
    """With the locks as constraints, this also shows that they lack nothing and that their versions exist."""
    parts = ("play", "piper", "gpio")
    constraints = [f"--constraints={LOCKS / part}.txt" for part in parts]
    done = uv(
        *("pip", "compile", PROJECT / "pyproject.toml", "--extra=piper", "--extra=gpio", *constraints),
        *(f"--python-version={python}", f"--python-platform={platform}", *WHEELS_ONLY),
        f"--python={sys.executable}",
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
    )
    resolved = set(re.findall(r"(?m)^([\w.-]+)==", done.stdout))
    locked = applying([pin for part in parts for pin in pins(part)], python, platform)
    assert {"vosk", "piper-tts"} <= resolved <= {pin.name for pin in locked}


@pytest.fixture
def wheel(tmp_path):
    """Built from a copy of the project, with the litter that a used checkout has."""
    pytest.importorskip("hatchling")
    source = tmp_path / "source"
    shutil.copytree(PROJECT, source, ignore=shutil.ignore_patterns(".*cache", ".venv*", ".git", "dist"))
    for litter in (
        "models/vosk/am/final.mdl",
        "audio/recipes/__pycache__/a.pyc",
        "voice_game/__pycache__/a.pyc",
    ):
        (source / litter).parent.mkdir(parents=True, exist_ok=True)
        (source / litter).touch()
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    (built,) = (source / "dist").iterdir()
    return built


def test_the_wheel_is_one_package_with_its_data_and_no_litter(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"voice_game"}
    assert [name for name in names if re.search(r"__pycache__|\.(mdl|onnx|pyc)$", name)] == []
    sources = [path for path in (PROJECT / "voice_game").rglob("*.*") if "__pycache__" not in path.parts]
    sounds = list((PROJECT / "audio").rglob("*.wav"))
    assert sounds
    assert {path.relative_to(PROJECT).as_posix() for path in sources} <= names
    assert {f"voice_game/_data/{path.relative_to(PROJECT).as_posix()}" for path in sounds} <= names
    assert "voice_game/_data/models/catalogue.toml" in names


def play_typed_game(command, folder):
    bots = Bots(seed=1, skill="perfect")
    arguments = [command, "play", *SHORT_GAME, "--text", "--events", "-"]
    with subprocess.Popen(
        arguments, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        for event in map(json.loads, game.stdout):
            bots.observe(event)
            if event["event"] == "end":
                game.communicate()
                break
            if event["event"] == "listen":
                reply = bots.answer()
                print(reply.word if reply else "", file=game.stdin, flush=True)
    assert game.returncode == 0
    return event


def check_it_plays(environment, vosk_model):
    command, folder = environment / "bin" / "voice-game", environment.parent
    assert play_typed_game(command, folder)["winners"] in (["red"], ["blue"])
    demo = run(
        command, "demo", *SHORT_GAME, "--out=game.wav", f"--model={vosk_model}", "--events=-", cwd=folder
    )
    assert "end" in [json.loads(line)["event"] for line in demo.stdout.splitlines()]
    with wave.open(str(folder / "game.wav")) as recording:
        assert recording.getnframes() > 10 * recording.getframerate()
        assert any(recording.readframes(10 * recording.getframerate()))


@pytest.fixture
def python313():
    python = os.environ.get("VOICE_GAME_TEST_PYTHON313") or shutil.which("python3.13")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip("needs python3.13 on the PATH, or in VOICE_GAME_TEST_PYTHON313")
    return python


@pytest.mark.index
def test_the_wheel_plays_and_makes_sounds_on_python_313(wheel, python313, vosk_model, tmp_path):
    environment = tmp_path / "clean"
    uv("venv", "--python", python313, environment)
    python = environment / "bin" / "python"
    uv("pip", "install", "--python", python, f"--constraints={LOCKS / 'play.txt'}", wheel)
    through_pydub = "from voice_game.speaking.sounds import sound; print(abs(sound('yes')).max() > 0.05)"
    done = run(python, "-c", f"import sys; print(sys.version_info[:2]); {through_pydub}", cwd=environment)
    assert (done.stdout, done.stderr) == ("(3, 13)\nTrue\n", "")
    check_it_plays(environment, vosk_model)


@pytest.mark.index
def test_pip_installs_a_game_that_plays_from_the_last_commit(vosk_model, tmp_path):
    if not (PROJECT / ".git").exists():
        pytest.skip("needs a git clone")
    environment = tmp_path / "clean"
    run(sys.executable, "-m", "venv", environment)
    # pip would take a lock with hashes to mean that everything must have one, which a clone can't.
    (tmp_path / "pins.txt").write_text("\n".join(map(str, pins("play"))))
    install = ("install", "--no-compile", "--constraint", tmp_path / "pins.txt", f"git+{PROJECT.as_uri()}")
    run(environment / "bin" / "python", "-m", "pip", *install)
    check_it_plays(environment, vosk_model)
