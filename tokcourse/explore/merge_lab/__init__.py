"""The merge lab: a list of merges, learned here or by a real model, and ways to look at it."""
