"""Around the training loop: its data, its History, and what happens when a run goes wrong."""
