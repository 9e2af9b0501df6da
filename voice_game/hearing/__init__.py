"""Turns a microphone's sound into words, claps and roars."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Samples = NDArray[np.float32]
