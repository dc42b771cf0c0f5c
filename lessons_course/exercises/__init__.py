"""Checks and quick questions for the lessons and the exercise sheets."""
