"""The sounds of the host, under `audio/`, and those of each game."""

import functools

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.files.paths import module_folder, shipped_folder, sound_file
from voice_game.speaking import RATE
from voice_game.speaking.effects import resample
from voice_game.speaking.segments import AudioSegment, to_samples


def sound_names(module: str = "") -> list[str]:
    folder = module_folder(module) / "sounds" if module else shipped_folder("audio")
    return sorted(file.stem for file in folder.glob("*.wav"))


@functools.cache
def sound(name: str, module: str = "") -> Samples:
    """The array is shared, and so is read-only."""
    file = sound_file(name, module)
    try:
        segment = AudioSegment(file.read_bytes())
    except Exception as error:  # pydub's errors for a damaged file share no narrower class
        raise VoiceGameError(f"The sound {file} is missing or damaged. Install voice-game again.") from error
    samples = resample(to_samples(segment), segment.frame_rate, RATE)
    samples.flags.writeable = False
    return samples
