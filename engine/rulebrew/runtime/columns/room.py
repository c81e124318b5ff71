"""Memory for a simulation's columns, which come and go by the thousand."""

from __future__ import annotations

import numpy as np

_LARGEST = 31 << 20  # bytes: about the most that glibc will take from its heap
_BLOCK = 3 << 20  # too small for NumPy to ask for huge pages, which are slow to come by
_BYTES_A_WORLD = 600


def room_for(worlds: int) -> object:
    """While the result is kept, glibc reuses the memory of old columns, which is far quicker than new.

    Having freed one large block, it stops mapping each column anew, and it cannot shrink its heap past the
    block that is kept. Nothing is touched here, so with any other allocator this costs no memory either.
    """
    np.empty(_LARGEST, np.uint8)
    blocks = [np.empty(_BLOCK, np.uint8) for _ in range(worlds * _BYTES_A_WORLD // _BLOCK + 1)]
    return blocks[-1]
