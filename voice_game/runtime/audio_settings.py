"""Applies a parent's changed settings to sound that is already running."""

from contextlib import ExitStack, closing

from voice_game.api.errors import VoiceGameError
from voice_game.devices.sound_card import SoundCard
from voice_game.language.model import Language
from voice_game.runtime.audio_io import AudioIO
from voice_game.runtime.installed_games import load_language
from voice_game.settings.values import Settings
from voice_game.speaking.narrator import open_narrator


class AudioSettings:
    """It is made with the settings and the voice that the sound starts with."""

    def __init__(self, settings: Settings, voice: str) -> None:
        self.faults: dict[str, str] = {}  # replaced whole, since the page's thread reads it
        self.narrators = ExitStack()
        self._voice = voice
        self._devices: tuple[str, str] | None = (settings.microphone, settings.loudspeaker)

    def look_for_devices(self) -> None:
        self._devices = None

    def usable_language(self, audio: AudioIO, language: Language) -> Language:
        """That one, or the English one if the model doesn't know its words."""
        recogniser = audio.listener.recogniser.result()
        try:
            recogniser.check_words(sorted(language.all_phrases()))
            self._note("language", "")
        except VoiceGameError as error:
            language = load_language()
            recogniser.check_words(sorted(language.all_phrases()))
            self._note("language", f"Your language file is not used. {error}")
        return language

    def set_levels(self, audio: AudioIO, settings: Settings, *, in_evening: bool) -> None:
        audio.follow(settings)
        audio.playout.top_volume = settings.top_volume / 100
        if not in_evening:  # where these are the host's, as children change them too
            audio.playout.volume, audio.playout.speed = settings.volume / 100, settings.speed

    def set_voice(self, audio: AudioIO, voice: str, language: Language) -> None:
        if voice == self._voice:
            return
        self._voice, old = voice, audio.narrator
        try:
            narrator = open_narrator(voice, fetch=False, live=True)
        except VoiceGameError as error:
            self._note("voice", str(error))
            return
        self._note("voice", "")
        audio.change_narrator(self.narrators.enter_context(closing(narrator)))
        old.close()
        audio.keep_rendered(language)

    def set_devices(self, audio: AudioIO, settings: Settings) -> None:
        wanted = (settings.microphone, settings.loudspeaker)
        if wanted != self._devices and isinstance(audio.card, SoundCard):
            self._devices = wanted
            audio.card.choose(*wanted)

    def _note(self, topic: str, fault: str) -> None:
        self.faults = {key: text for key, text in (self.faults | {topic: fault}).items() if text}
