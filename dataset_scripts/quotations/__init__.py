"""Finds the sentences of each opinion that later cases quote, in any corpus whose cases have citations."""
