"""Writing files safely, progress bars, and the names of notebook outputs."""
