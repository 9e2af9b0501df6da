import sys

from voice_game.cli.main import main

sys.exit(main())
