"""A child who plays the real command through the page, and knows only what the page is sent."""

import json
import subprocess
import sys
from contextlib import contextmanager

# Keeps a copy of all that the page receives, once the page itself has drawn it.
OVERHEAR = """
window.states = [];
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => states.push(JSON.parse(data)));
  }
};"""
NEXT_QUESTION = """(answered) => new Promise((resolve) => {
  const look = () => {
    const view = states.at(-1)?.view;
    const asks = view?.question && view.question.id !== answered && view.listening;
    if (asks || document.querySelector("[data-state=away]")) resolve(JSON.stringify(view));
    else setTimeout(look, 5);
  };
  look();
})"""
CENTRE_IF_IN_REACH = """(selector) => {
  const target = document.querySelector(selector);
  const { x, y, width, height } = target.getBoundingClientRect();
  const centre = [x + width / 2, y + height / 2];
  return target.contains(document.elementFromPoint(...centre)) && centre;
}"""


@contextmanager
def running_game(events, *arguments):
    """Yields the process and the page's address. Nothing is ever typed."""
    command = [sys.executable, "-m", "voice_game", *arguments, "--text", "--screen", "--port", "0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--events", str(events)], text=True, **pipes) as game:
        try:
            announced = game.stderr.readline()
            assert "http://" in announced, announced + game.stderr.read()
            yield game, announced.split()[-1]
        finally:
            game.kill()


def questions(page, url):
    """Yields each view that asks something, once it is drawn, until the game has gone."""
    page.add_init_script(OVERHEAR)
    page.goto(url)
    answered = None
    while True:
        view = json.loads(page.evaluate(NEXT_QUESTION, answered))
        if not view["question"] or view["question"]["id"] == answered:
            return
        answered = view["question"]["id"]
        yield view


def tap(page, selector):
    """Unlike `page.tap`, this never scrolls: what is out of sight or covered can't be touched."""
    centre = page.evaluate(CENTRE_IF_IN_REACH, selector)
    assert centre, f"{selector} is out of reach"
    page.touchscreen.tap(*centre)


def answers_of(view):
    return [answer["id"] for answer in view["question"]["answers"]]


def sensible_answer(view):
    """Pulls the riddle's key, lets the others pass, and otherwise takes the first answer."""
    board = view["board"] or {}
    offer, riddle = board.get("offer"), board.get("riddle")
    if offer and riddle:
        return offer["player"] if offer["key"] == riddle["key"] else "no"
    return answers_of(view)[0]


def touch_answer(page, answer):
    tap(page, f"[data-answer='{answer}']")
