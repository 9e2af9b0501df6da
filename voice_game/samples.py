"""Sound, as every part of the program holds it: mono, from -1 to 1."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]
