import re

from voice_game.models.catalogue import catalogue


def test_every_file_is_pinned_and_comes_over_https():
    files = [
        file
        for model in catalogue("vosk") + catalogue("moonshine") + catalogue("piper")
        for file in model.files
    ]
    assert files
    for file in files:
        assert re.fullmatch("[0-9a-f]{64}", file.sha256)
        assert file.size > 0
        assert file.addresses
        assert all(a.startswith("https://") and a.endswith(f"/{file.name}") for a in file.addresses)


def test_each_voice_has_its_own_name_and_its_model_before_its_settings():
    voices = catalogue("piper")
    assert len({model.voice for model in voices} - {""}) == len(voices)
    for model in voices:
        assert [file.name for file in model.files] == [f"{model.name}.onnx", f"{model.name}.onnx.json"]
