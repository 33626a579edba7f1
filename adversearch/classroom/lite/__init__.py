"""The parts of `adversearch site`: what builds it, and what runs in the browser."""
