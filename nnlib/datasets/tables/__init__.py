"""`read_csv` and its stages: parsing a file, inferring column types, and checking columns."""
