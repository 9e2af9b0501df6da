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

from voice_game.tools.bots import BotTeam

PROJECT = Path(__file__).resolve().parent.parent
LOCKS = PROJECT / "scripts" / "locks"
PYPROJECT = tomllib.loads((PROJECT / "pyproject.toml").read_text())
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# Raspberry Pi OS 12 has glibc 2.36.
PLATFORMS = {
    "x86_64-manylinux_2_36": {"sys_platform": "linux", "platform_machine": "x86_64"},
    "aarch64-manylinux_2_36": {"sys_platform": "linux", "platform_machine": "aarch64"},
    "aarch64-apple-darwin": {"sys_platform": "darwin", "platform_machine": "arm64"},
    "x86_64-apple-darwin": {"sys_platform": "darwin", "platform_machine": "x86_64"},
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


def test_no_lock_asks_for_the_kernels_release():
    """pip 24.2 to 25.3 read it as a version, and crash on one like 6.8.0-generic."""
    assert [lock.name for lock in LOCKS.glob("*.txt") if "platform_release" in lock.read_text()] == []


@pytest.mark.index
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_the_dependencies_resolve_to_wheels_for_every_platform(python, platform):
    """With the locks as constraints, this also shows that they lack nothing and that their versions exist."""
    # onnxruntime has no wheel for Python 3.14 on Intel Macs or macOS 13.
    newest = python == "3.14"
    extras = ["gpio"] if newest and platform == "x86_64-apple-darwin" else ["gpio", "piper"]
    parts = ("play", *extras)
    constraints = [f"--constraints={LOCKS / part}.txt" for part in parts]
    done = uv(
        *(
            "pip",
            "compile",
            PROJECT / "pyproject.toml",
            *(f"--extra={each}" for each in extras),
            *constraints,
        ),
        *(f"--python-version={python}", f"--python-platform={platform}", *WHEELS_ONLY),
        f"--python={sys.executable}",
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0" if newest else "13.0"},
        cwd=PROJECT,
    )
    resolved = set(re.findall(r"(?m)^([\w.-]+)==", done.stdout))
    locked = applying([pin for part in parts for pin in pins(part)], python, platform)
    assert "vosk" in resolved
    assert resolved == {pin.name for pin in locked}


def copy_of_project(folder):
    return shutil.copytree(
        PROJECT, folder, ignore=shutil.ignore_patterns(".*cache", ".venv*", ".git", "dist")
    )


@pytest.fixture
def wheel(tmp_path):
    """Built from a copy of the project, with the litter that a used checkout has."""
    pytest.importorskip("hatchling")
    source = copy_of_project(tmp_path / "source")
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


def test_pip_tells_arm64_python_on_windows_to_take_the_x64_one():
    pytest.importorskip("hatchling")
    install = ("install", "--dry-run", "--no-index", "--no-build-isolation", f"{PROJECT}[piper]")
    posing = os.environ | {"_PYTHON_HOST_PLATFORM": "win-arm64"}
    done = subprocess.run([sys.executable, "-m", "pip", *install], env=posing, capture_output=True, text=True)
    assert done.returncode and "needs the x64 one" in done.stderr


def play_typed_game(command, folder):
    bots = BotTeam(seed=1, skill="perfect")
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


def find_python(version):
    for python in (PROJECT / ".cache" / f"python{version}" / "bin" / "python3", f"python{version}"):
        if shutil.which(python) and subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return str(python)
    pytest.skip(f"needs python{version} on the PATH, or in .cache/ where .ci/run puts it")


@pytest.mark.index
@pytest.mark.timeout(600)
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13.0", "3.14"])
def test_the_first_command_asks_aloud_with_each_pythons_own_pip(
    version, vosk_model, hub_models, tmp_path, monkeypatch, request
):
    """3.13.0 comes with pip 24.2, which some markers crash."""
    project = copy_of_project(tmp_path / "my games")
    play = project / "scripts" / "play"
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("VOICE_GAME_PYTHON", find_python(version))
    monkeypatch.setenv("PIP_COMPILE", "0")  # halves the time
    assert "could not" not in run(play, "--help", stdin=subprocess.DEVNULL).stderr
    through_pydub = "from voice_game.speaking.sounds import sound; print(abs(sound('yes')).max() > 0.05)"
    done = run(
        project / ".venv/bin/python", "-c", f"import sys; print(sys.version); {through_pydub}", cwd="/"
    )
    assert done.stdout.startswith(version)
    assert (done.stdout.split()[-1], done.stderr) == ("True", "")

    request.getfixturevalue("play_in_room")("first-question", "--voice", "auto", "--command", play)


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
