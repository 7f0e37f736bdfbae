"""`nnlib copy`: students' own copies of the lessons, and updating them."""
