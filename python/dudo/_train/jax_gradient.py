"""The network in JAX, which finds a batch's gradient on JAX's default device."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dudo._base.errors import MissingExtraError

with MissingExtraError.unless_installed("train"):
    import jax
    import jax.numpy as jnp

_Sparse = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]


def has_gpu() -> bool:
    return bool(jax.default_backend() == "gpu")


def gradient(
    weights: NDArray[np.float32],
    layers: list[list[int]],
    face_inputs: _Sparse,
    table_inputs: _Sparse,
    decisions: NDArray[np.int32],
    pool_shares: NDArray[np.float32],
    claimed: NDArray[np.float32],
    slopes: NDArray[np.float32],
) -> NDArray[np.float32]:
    """The arguments are the members of the core's `TrainingBatch`."""
    by_face = decisions, pool_shares[:, None], claimed[:, None], slopes.reshape(len(decisions), -1)
    batch = jax.tree_util.tree_map(_padded, (face_inputs, table_inputs, *by_face))
    count = _padded_length(int(decisions[-1]) + 1)
    return np.array(_gradient(weights, tuple(map(tuple, layers)), count, *batch), np.float32)


def _padded_length(length: int) -> int:
    """JAX compiles once for each shape, so there must be few."""
    return 1 << length.bit_length()


def _padded(array: NDArray[Any]) -> NDArray[Any]:
    """Rows of zeros add nothing to the sum."""
    extra = np.zeros((_padded_length(len(array)) - len(array), *array.shape[1:]), array.dtype)
    return np.concatenate([array, extra])


def _objective(weights: Any, layers: Any, count: int, *batch: Any) -> Any:
    """The outputs times their slopes. cpp/src/network/network.hpp describes the layers."""
    face_inputs, table_inputs, decisions, pool_shares, claimed, slopes = batch
    unpacked = []
    for inputs, outputs, biased in layers:
        block, weights = jnp.split(weights, [(inputs + biased) * outputs])
        block = block.reshape(-1, outputs)
        unpacked.append((block[:inputs], block[inputs] if biased else 0))
    face, table, pool, context, broadcast, merge, refine, output = unpacked

    def dense(layer: Any, rows: Any) -> Any:
        return rows @ layer[0] + layer[1]

    def sparse(layer: Any, matrix: Any, height: int) -> Any:
        rows, columns, values = matrix
        return jax.ops.segment_sum(layer[0][columns] * values[:, None], rows, height)

    relu = jax.nn.relu
    faces = relu(sparse(face, face_inputs, len(decisions)))
    pooled = jax.ops.segment_sum(
        jnp.hstack([pool_shares * faces, claimed * faces]), decisions, count
    )
    views = relu(dense(context, relu(dense(pool, pooled) + sparse(table, table_inputs, count))))
    faces = relu(dense(merge, faces) + dense(broadcast, views)[decisions])
    return jnp.sum(slopes * dense(output, relu(dense(refine, faces))))


_gradient = jax.jit(jax.grad(_objective), static_argnums=(1, 2))
