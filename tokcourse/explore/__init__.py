"""Explorers: each of the course's ideas as a widget to play with."""

from tokcourse.explore.lattice_lab import LatticeLab as lattice
from tokcourse.explore.merge_lab import merges
from tokcourse.explore.next_token_lab import NextTokenLab as next_token
from tokcourse.explore.playground_lab import Playground as playground
from tokcourse.explore.regex_lab import RegexLab as patterns
from tokcourse.explore.splitting_lab import SplittingLab as splitting
from tokcourse.explore.standardization_lab import StandardizationLab as standardization
from tokcourse.explore.upload_lab import UploadLab as upload
from tokcourse.explore.vocabulary_lab import VocabularyLab as vocabulary

__all__ = [
    "lattice",
    "merges",
    "next_token",
    "patterns",
    "playground",
    "splitting",
    "standardization",
    "upload",
    "vocabulary",
]
