"""USB switches on mock input devices: a file stands for each, and libevdev's own events come from it."""

import errno
from pathlib import Path

import pytest

from voice_game.devices import switches
from voice_game.devices.controls import Controls
from voice_game.settings.values import Child, Settings

try:
    import libevdev
except (ImportError, OSError):
    pytest.skip("needs Linux and libevdev2", allow_module_level=True)

USB, LAPTOP = 0x03, 0x11
SETTINGS = Settings(children={"star": Child(key="space"), "moon": Child(key="!"), "pink": Child(key="enter")})


class Ports:
    def __init__(self, folder):
        self.folder, self.now, self.warnings = folder, 0.0, []
        self.buses, self.waiting, self.locked = {}, {}, set()

    def plug(self, name, bus=USB):
        (self.folder / name).touch()
        self.buses[name], self.waiting[name] = bus, []

    def unplug(self, name):
        (self.folder / name).unlink()
        self.waiting.pop(name).append(OSError(errno.ENODEV, "No such device"))

    def send(self, name, *events):
        self.waiting[name] += [
            libevdev.InputEvent(libevdev.evbit(code), value) for code, value in map(_parsed, events)
        ]

    def presses(self):
        self.now += 1
        return self.keys.presses()

    def device(self, file):
        name = Path(file.name).name
        if name in self.locked:
            raise PermissionError(errno.EACCES, "Permission denied")
        waiting = self.waiting[name]

        class Device:
            id = {"bustype": self.buses[name]}  # noqa: RUF012

            def events(self):
                while waiting:
                    if isinstance(event := waiting.pop(0), Exception):
                        raise event
                    yield event

        return Device()


def _parsed(event):
    code, _, value = event.partition("=")
    return code, int(value or 1)


@pytest.fixture
def ports(tmp_path, monkeypatch):
    ports = Ports(tmp_path)
    monkeypatch.setattr(switches, "_DEVICES", tmp_path)
    monkeypatch.setattr(libevdev, "Device", ports.device)
    with switches.open_switches(SETTINGS.keys(), ports.warnings.append, lambda: ports.now) as ports.keys:
        yield ports


@pytest.mark.parametrize(
    ("events", "owners"),
    [
        ("KEY_SPACE KEY_SPACE=2 KEY_SPACE=0", ["star"]),
        ("KEY_SPACE KEY_SPACE=0 KEY_SPACE KEY_SPACE=0", ["star"]),  # a bounce, or a tremor
        ("KEY_KPENTER KEY_2", ["pink", "blue"]),
        ("KEY_LEFTSHIFT KEY_1 KEY_LEFTSHIFT=0 KEY_1", ["moon", "red"]),
        ("KEY_X", [None]),
        ("KEY_UP", [None]),
        ("BTN_LEFT", [None]),
        ("BTN_SOUTH", [None]),
        ("KEY_VOLUMEUP KEY_MUTE KEY_MICMUTE BTN_0 REL_Y KEY_LEFTCTRL", []),
    ],
)
def test_a_switch_means_what_its_key_does_and_a_speakerphones_buttons_mean_nothing(ports, events, owners):
    ports.plug("event0")
    ports.send("event0", *events.split())
    assert ports.presses() == owners


@pytest.mark.parametrize(("variable", "steps"), [("1", 1), ("", 0)])
def test_the_service_counts_a_speakerphones_volume_buttons_and_no_other_key(
    ports, monkeypatch, variable, steps
):
    monkeypatch.setenv("VOICE_GAME_SWITCHES", variable)
    ports.plug("event0")
    ports.send(
        "event0",
        *["KEY_VOLUMEUP", "KEY_VOLUMEUP=0"] * 2,
        "KEY_VOLUMEDOWN",
        "KEY_KPPLUS",
        "KEY_MINUS",
        "KEY_X",
    )
    with switches.open_volume_buttons() as pressed:
        assert [pressed(), pressed()] == [steps, 0]


def test_quick_presses_all_count(ports):
    ports.plug("event0")
    counted = []
    for _ in range(20):
        ports.send("event0", "KEY_SPACE", "KEY_SPACE=0")
        ports.now += 0.3
        counted += ports.keys.presses()
    assert counted == ["star"] * 20


def test_a_switch_can_come_late_go_and_come_back(ports):
    for _ in range(2):
        assert ports.presses() == []
        ports.plug("event3")
        ports.send("event3", "KEY_SPACE")
        assert ports.presses() == ["star"]
        ports.unplug("event3")
    assert (ports.presses(), ports.warnings) == ([], [])


def test_a_laptops_own_keyboard_is_not_read(ports):
    ports.plug("event0", LAPTOP)
    ports.send("event0", "KEY_SPACE")
    assert ports.presses() == []


def test_presses_go_on_after_some_were_dropped(ports):
    ports.plug("event0")
    ports.waiting["event0"].append(libevdev.EventsDroppedException())
    ports.send("event0", "KEY_1")
    assert ports.presses() + ports.presses() == ["red"]


def test_only_a_lasting_refusal_is_told_and_only_once(ports):
    ports.plug("event0")
    ports.locked.add("event0")
    assert not any(ports.presses() or ports.warnings for _ in range(10))
    for _ in range(60):
        ports.presses()
    (warning,) = ports.warnings
    assert "Permission denied" in warning and "install-speaker" in warning
    ports.locked.clear()
    ports.send("event0", "KEY_SPACE")
    assert ports.presses() == ["star"]


@pytest.mark.parametrize(("variable", "owners"), [("1", ["star"]), ("", [])])
def test_only_the_service_reads_the_devices(ports, monkeypatch, variable, owners):
    monkeypatch.setenv("VOICE_GAME_SWITCHES", variable)
    ports.plug("event0")
    ports.send("event0", "KEY_SPACE")
    controls = Controls(SETTINGS, ports.warnings.append)
    assert controls.presses() == owners
    controls.close()
