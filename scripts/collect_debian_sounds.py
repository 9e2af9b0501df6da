#!/usr/bin/env python3
"""Gathers real words, claps and household sounds from Debian's packages, for the hearing benchmark.

    sudo apt install hedgewars-data hydrogen-drumkits ktuberling-data scratch tuxpaint-stamps-default
    python scripts/collect_debian_sounds.py FOLDER

Each sound stays under its package's licence, and none belongs in this project.
"""

import argparse
import csv
import re
import sys
from pathlib import Path

import numpy as np
import soundfile

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from voice_game.api.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.recordings import read_recording

# A pattern for paths under /usr/share, the kind and the text. The group names the take or the speaker.
SOURCES = (
    (r"(ktuberling)/sounds/en/", "word", None),
    (r"hydrogen/data/drumkits/(Millo_MultiLayered2)/clap", "clap", "studio clap"),  # others are layered
    (
        r"hydrogen/data/drumkits/Gimme.*/(Bongo..|CajonThumps|Clave|Waterglass..|WoodBlock)-(Med|Hard)\.",
        "sound",
        "tap",
    ),
    (r"scratch/Media/Sounds/Human/(Laugh.*)", "sound", "laugh"),
    (r"games/hedgewars/Data/Sounds/voices/(?!Classic/|Robot/|Russian/)(.*)/Laugh", "sound", "laugh"),
    (r"scratch/Media/Sounds/Human/(BabyCry)", "sound", "baby cry"),
    (r"scratch/Media/Sounds/Human/((Cough|Sneeze|Scream|Slurp).*)", "sound", "cough or scream"),
    (r"scratch/Media/Sounds/((Effects/|Human/Footsteps).*)", "sound", "thing"),
    (r"scratch/Media/Sounds/(Animal/.*)", "sound", "animal"),
    (r"scratch/Media/Sounds/(Instruments/.*)", "sound", "instrument"),
    (r"tuxpaint/stamps/(household/(?!.*_desc).*)", "sound", "thing"),
    (r"tuxpaint/stamps/(animals/(birds|mammals/(bovines|cats|dogs))/(?!.*_desc).*)", "sound", "animal"),
)
LONGEST = 5 * RATE
# These files' names are not what is said in them.
MISNAMED = ("sphynx", "broccolli", "fallingstar", "palmtree", "moonwalker", "ufo")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write the clips and their manifest.tsv")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where the packages are")
    args = parser.parse_args()
    packages = ("hydrogen", "ktuberling", "scratch", "tuxpaint", "games/hedgewars")
    files = [f for name in packages for f in sorted((args.share / name).rglob("*"))]
    args.folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for file in (file for file in files if file.suffix in (".flac", ".mp3", ".ogg", ".wav")):
        source = file.relative_to(args.share).as_posix()
        for pattern, kind, text in SOURCES:
            if (found := re.match(pattern, source)) and not file.stem.endswith(MISNAMED):
                try:
                    sound = read_recording(file)[:LONGEST]
                except VoiceGameError as error:
                    print(f"Skipped: {error}", file=sys.stderr)
                    continue
                if not sound.any():
                    continue
                name = f"debian-{len(rows):03}.flac"
                soundfile.write(args.folder / name, 0.5 * sound / np.abs(sound).max(), RATE)
                rows.append((name, kind, text or file.stem.rpartition("_")[2], found[1], source))
    if not rows:
        sys.exit(f"None of the packages is in {args.share}. See --help.")
    with (args.folder / "manifest.tsv").open("w", encoding="utf-8", newline="") as manifest:
        csv.writer(manifest, delimiter="\t").writerows([("file", "kind", "text", "speaker", "source"), *rows])
    print(f"{len(rows)} clips")


if __name__ == "__main__":
    main()
