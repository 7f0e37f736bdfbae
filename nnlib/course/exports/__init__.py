"""`nnlib export`: the lessons as a site, decks, PDFs, handouts and homework."""
