"""How people play, learned from the records of their matches."""

from dudo._profiles.person import Profile, profile
from dudo._profiles.words import shown as shown

__all__ = ["Profile", "profile"]
