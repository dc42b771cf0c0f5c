"""Tools for people who work on the course. Students need none of them."""
