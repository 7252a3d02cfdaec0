"""Lessons (the numbered .md files) and the scripts that go with them."""
