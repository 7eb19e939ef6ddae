"""The batched environment."""

from dudo._env.vector_env import Step, VectorEnv

__all__ = ["Step", "VectorEnv"]
