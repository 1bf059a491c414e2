"""The exercises, with their solutions, hints and known mistakes: a file for each lesson."""
