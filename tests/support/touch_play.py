"""A child who plays the real command through the page, and knows only what the page is sent."""

import json
import subprocess
import sys
from contextlib import contextmanager

# Keeps a copy of all that the page sends, and of all that it receives once the page itself has drawn it.
OVERHEAR = """
Object.assign(window, { states: [], sent: [] });
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => states.push(JSON.parse(data)));
  }
  send(message) {
    sent.push(JSON.parse(message));
    super.send(message);
  }
};"""
# A step is a question, or one touch of a challenge that takes several.
NEXT_QUESTION = """([answered, until]) => new Promise((resolve) => {
  const look = () => {
    const view = states.at(-1)?.view;
    const step = view?.question && `${view.question.id} ${view.question.challenge?.done}`;
    if (view?.[until]) resolve("null");
    else if (step && step !== answered && view.listening) resolve(JSON.stringify({ ...view, step }));
    else setTimeout(look, 5);
  };
  look();
})"""
CENTRE_IF_IN_REACH = """(selector) => {
  const target = document.querySelector(selector);
  if (!target) return null;
  const { x, y, width, height } = target.getBoundingClientRect();
  const centre = [x + width / 2, y + height / 2];
  return target.contains(document.elementFromPoint(...centre)) && centre;
}"""


@contextmanager
def running_game(events, *arguments, port=0, room=None, program=("-m", "voice_game")):
    """Yields the process and the page's address. It has sound only in a `room`, and nothing is ever typed."""
    command = [sys.executable, *program, *arguments, "--screen", f"--port={port}", f"--events={events}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([room, *command] if room else [*command, "--text"], text=True, **pipes) as game:
        try:
            announced = next((line for line in game.stderr if "http://" in line), "")
            assert announced, f"the game ended with status {game.wait()}"
            yield game, announced.split()[-1]
        finally:
            game.kill()


def ends_cleanly(game):
    return game.wait(20) == 0 and [line for line in game.stderr if "http://" not in line] == []


def read_events(path, kind=None):
    whole_lines = path.read_text(encoding="utf-8").split("\n")[:-1]
    return [event for event in map(json.loads, whole_lines) if kind in (None, event["event"])]


def next_question(page, answered=None, until="over"):
    """The next view that asks something, once it is drawn. None if the view's `until` is set first."""
    return json.loads(page.evaluate(NEXT_QUESTION, [answered and answered["step"], until]))


def questions(page, url, until="over"):
    page.add_init_script(OVERHEAR)
    page.goto(url)
    view = None
    while view := next_question(page, view, until):
        yield view


def tap(page, selector):
    """Unlike `page.tap`, this never scrolls: what is out of sight or covered can't be touched."""
    centre = page.evaluate(CENTRE_IF_IN_REACH, selector)
    assert centre, f"{selector} is out of reach"
    page.touchscreen.tap(*centre)


def answers_of(view):
    return [answer["id"] for answer in view["question"]["answers"]]


def sensible_answer(view):
    """What a challenge still wants, or else the first answer."""
    task = view["question"].get("challenge") or {"words": []}
    return next((word for word in task["words"] if word not in task["done"]), answers_of(view)[0])


def touch_answer(page, answer):
    tap(page, f"[data-answer='{answer}']")
