"""Portraits drawn in code. `faces` says what to draw without importing Pillow; `drawing` draws."""
