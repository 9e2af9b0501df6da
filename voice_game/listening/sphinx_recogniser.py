"""PocketSphinx, which hears less well than Vosk but brings its own model."""

from collections.abc import Iterable, Sequence

import pocketsphinx

from voice_game.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.readings import UNKNOWN, WIDEST_MARGIN, Reading, Token, to_pcm
from voice_game.samples import Samples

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
        shortfall = (self._search("phones", samples)[1] - score) / sum(t.end - t.start for t in tokens)
        scores = {tokens: 0.0, unknown: (shortfall - _USUAL_SHORTFALL) * _SCALE}
        if rivals := [phrase for phrase in phrases if phrase.split()[0] != tokens[0].word]:
            rival, rival_score = self._search_for(rivals, samples)
            scores[rival] = min(0.0, rival_score - score) * _RIVAL_SCALE if rival else -WIDEST_MARGIN
        best = max(scores.values())
        readings = (Reading(one, margin - best) for one, margin in scores.items())
        return sorted(readings, key=lambda reading: -reading.score)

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
        return self._search("phrases", samples)

    def _search(self, name: str, samples: Samples) -> tuple[tuple[Token, ...], float]:
        decoder = self._decoder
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
