"""Solved matches on disk, as the core takes them: files, the shipped ones and the user's cache.

It lies below the bots, since `equilibrium` plays from it.
"""
