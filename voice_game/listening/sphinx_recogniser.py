"""PocketSphinx, which hears less well than Vosk but brings its own model."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import pocketsphinx
from pocketsphinx.lm import ArpaBoLM

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.readings import UNKNOWN, WIDEST_MARGIN, Reading, Token, to_pcm

_FRAMES_A_SECOND = 100
# Any run of phones fits better than a word does. These bring the shortfall onto the scale of Vosk's margins.
_USUAL_SHORTFALL = 4000.0  # a second; three in four right words do better, and four in five others worse
_SCALE, _RIVAL_SCALE = 1 / 500, 1 / 200


class SphinxRecogniser:
    engine = "pocketsphinx"
    decoys: tuple[str, ...] = ()  # its unknown speech is already any run of phones

    def __init__(self) -> None:
        # Scoring every senone makes the two searches' scores comparable.
        self._decoder = pocketsphinx.Decoder(
            lm=None, loglevel="FATAL", compallsen=True, bestpath=False, allphone_ci=True
        )
        self._decoder.add_allphone_file("phones")
        # With only the examples' words, this one learns a question's sentences far sooner.
        self._transcriber = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", fwdflat=False)
        self._examples: tuple[str, ...] = ()

    def check_words(self, phrases: Iterable[str]) -> None:
        for word in " ".join(phrases).split():
            if not (word.isprintable() and word[0].isalnum()) or self._decoder.lookup_word(word) is None:
                raise VoiceGameError(f"The speech model doesn't know the word {word!r}. Choose another.")

    def read(self, samples: Samples, phrases: Sequence[str]) -> list[Reading]:
        """The best reading, the best that starts otherwise, and unknown speech."""
        unknown = (Token(UNKNOWN, 0, len(samples) / RATE),)
        tokens, score = self._search_for(phrases, samples)
        if not tokens:
            return [Reading(unknown, 0.0)]
        shortfall = (_search(self._decoder, "phones", samples)[1] - score) / sum(
            t.end - t.start for t in tokens
        )
        scores = {tokens: 0.0, unknown: (shortfall - _USUAL_SHORTFALL) * _SCALE}
        if rivals := [phrase for phrase in phrases if phrase.split()[0] != tokens[0].word]:
            rival, rival_score = self._search_for(rivals, samples)
            scores[rival] = min(0.0, rival_score - score) * _RIVAL_SCALE if rival else -WIDEST_MARGIN
        best = max(scores.values())
        readings = (Reading(one, margin - best) for one, margin in scores.items())
        return sorted(readings, key=lambda reading: -reading.score)

    def transcribe(self, samples: Samples, examples: tuple[str, ...]) -> list[Reading]:
        """Only the best reading, since the scores of PocketSphinx's runners-up are not comparable."""
        if examples != self._examples:
            self._learn(examples)
        return [Reading(_search(self._transcriber, "sentences", samples)[0], 0.0)]

    def _learn(self, examples: tuple[str, ...]) -> None:
        for word in {word for example in examples for word in example.split()}:
            for variant in (word, f"{word}(2)", f"{word}(3)"):
                if (phones := self._decoder.lookup_word(variant)) and not self._transcriber.lookup_word(
                    variant
                ):
                    self._transcriber.add_word(variant, phones, update=False)
        model = ArpaBoLM(text="\n".join(examples), add_start=True)
        model.compute()
        with tempfile.TemporaryDirectory() as folder:  # PocketSphinx reads a model only from a file.
            path = Path(folder) / "sentences.arpa"
            with path.open("w", encoding="utf-8") as file:
                model.write(file)
            self._transcriber.add_lm_file("sentences", str(path))
        self._examples = examples

    def _search_for(self, phrases: Sequence[str], samples: Samples) -> tuple[tuple[Token, ...], float]:
        """One or more of the phrases."""
        steps: list[tuple[int, int, float] | tuple[int, int, float, str]] = [(1, 0, 1e-3)]
        states = 2
        for phrase in phrases:
            words = phrase.split()
            path = [0, *range(states, states + len(words) - 1), 1]
            states += len(words) - 1
            steps += [(path[at], path[at + 1], 1.0, word) for at, word in enumerate(words)]
        self._decoder.add_fsg("phrases", self._decoder.create_fsg("phrases", 0, 1, steps))
        return _search(self._decoder, "phrases", samples)


def _search(decoder: pocketsphinx.Decoder, name: str, samples: Samples) -> tuple[tuple[Token, ...], float]:
    decoder.activate_search(name)
    decoder.reinit_feat()  # or its noise estimate carries over from the last sound
    decoder.start_utt()
    decoder.process_raw(to_pcm(samples), full_utt=True)
    decoder.end_utt()
    if (found := decoder.hyp()) is None:
        return (), 0.0
    tokens = tuple(
        Token(word, part.start_frame / _FRAMES_A_SECOND, (part.end_frame + 1) / _FRAMES_A_SECOND)
        for part in decoder.seg()
        if (word := part.word.partition("(")[0]) and word[0] not in "<["
    )
    return tokens, float(decoder.get_logmath().log(found.score))
