"""Speed-ups that change no result but for its last digits. See docs/performance.md."""
