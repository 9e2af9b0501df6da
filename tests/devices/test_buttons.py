import sys

import pytest

from voice_game.devices.buttons import open_buttons

gpiozero = pytest.importorskip("gpiozero")


@pytest.fixture
def pins(monkeypatch):
    from gpiozero.pins.mock import MockFactory

    factory = MockFactory()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", factory)
    yield factory
    factory.reset()


def press(pin):
    pin.drive_low()
    pin.drive_high()


def test_each_button_is_its_childs_and_is_freed_afterwards(pins):
    for _ in range(2):
        with open_buttons({17: "red", 27: "blue"}, pytest.fail) as buttons:
            press(pins.pin(27))
            press(pins.pin(17))
            assert buttons.presses() == ["blue", "red"]
            assert buttons.presses() == []


def test_a_pin_in_use_costs_only_that_button(pins):
    warnings = []
    with gpiozero.LED(17), open_buttons({17: "red", 27: "blue"}, warnings.append) as buttons:
        press(pins.pin(27))
        assert buttons.presses() == ["blue"]
    assert len(warnings) == 1 and "red" in warnings[0]


def test_a_computer_with_no_pins_is_told_once(monkeypatch):
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "absent")
    warnings = []
    with open_buttons({17: "red", 27: "blue"}, warnings.append) as buttons:
        assert buttons.presses() == []
    assert len(warnings) == 1 and "no GPIO pins" in warnings[0]


def test_gpiozero_is_needed_only_when_pins_are_set(monkeypatch):
    monkeypatch.setitem(sys.modules, "gpiozero", None)
    warnings = []
    with open_buttons({}, warnings.append):
        assert not warnings
    with open_buttons({17: "red"}, warnings.append):
        assert "[gpio]" in warnings[0]
