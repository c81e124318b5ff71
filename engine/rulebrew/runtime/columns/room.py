"""Memory for a simulation's columns, which come and go by the thousand."""

from __future__ import annotations

import numpy as np

_BLOCK = 31 << 20  # bytes: about the most that glibc will take from its heap
_BYTES_A_WORLD = 800


def room_for(worlds: int) -> object:
    """While the result is kept, glibc reuses the memory of old columns, which is far quicker than new.

    Having freed one such block, it stops mapping each column anew. It cannot shrink its heap past the block
    that is kept, and NumPy has asked for huge pages for those before it. Nothing is touched here, so with
    any other allocator this costs no memory either.
    """
    np.empty(_BLOCK, np.uint8)
    blocks = [np.empty(_BLOCK, np.uint8) for _ in range(worlds * _BYTES_A_WORLD // _BLOCK + 1)]
    return blocks[-1]
