"""Batches of information sets, as arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo._base.errors import InputError


def is_batch(hand: object) -> bool:
    return isinstance(hand, np.ndarray) and hand.ndim == 2


def integer_array(name: str, values: ArrayLike, dimensions: int, dtype: Any = np.int64) -> Any:
    """`values` as an array of `dtype`, if that changes none of them."""
    try:
        array: NDArray[Any] = np.asarray(values)
    except ValueError:
        raise InputError(f"the rows of {name} must be equally long") from None
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be an array of 64-bit or smaller integers, not {array.dtype}")
    if array.ndim != dimensions:
        raise InputError(f"{name} must have {dimensions} dimensions, not the shape {array.shape}")
    limits = np.iinfo(dtype)
    if array.size and not limits.min <= int(array.min()) <= int(array.max()) <= limits.max:
        raise InputError(f"{name} must lie from {limits.min} to {limits.max}")
    return np.ascontiguousarray(array, dtype=dtype)


def read_batch(hands: Any, histories: Any) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A batch as the core takes it. An empty `histories` puts every hand at the opening."""
    if isinstance(histories, tuple | list) and not histories:
        histories = np.empty((len(hands), 0), dtype=np.int64)
    hands, histories = integer_array("hands", hands, 2), integer_array("histories", histories, 2)
    if len(hands) != len(histories):
        raise InputError(
            f"a batch has {len(hands)} hands, but {len(histories)} histories: "
            "it needs a row each for every information set"
        )
    return hands, histories
