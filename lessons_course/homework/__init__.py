"""Homework in which each student has different data, marked without running their code."""
