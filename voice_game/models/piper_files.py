"""Whether a Piper voice that is not in the catalogue is whole."""

from pathlib import Path

import msgspec

from voice_game.api.errors import VoiceGameError

_CURE = "Download it again with the page's download button, or choose another voice."


class _Config(msgspec.Struct):
    audio: dict[str, object]
    phoneme_id_map: dict[str, list[int]]


def check_voice_files(onnx: Path) -> None:
    """Needs Piper to be installed, which brings protobuf."""
    from google.protobuf.empty_pb2 import Empty
    from google.protobuf.message import DecodeError

    config = Path(f"{onnx}.json")
    try:
        msgspec.json.decode(config.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=_Config)
        # ONNX is protobuf, whose framing shows a cut whatever the message's type.
        if not Empty().ParseFromString(onnx.read_bytes()):
            raise DecodeError
    except OSError as error:
        raise VoiceGameError(f"{error.filename} can't be read ({error.strerror}). {_CURE}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise VoiceGameError(f"{config} is damaged, or a web page in place of the file. {_CURE}") from error
    except DecodeError as error:
        raise VoiceGameError(f"{onnx} is cut short, or a web page in place of the file. {_CURE}") from error
