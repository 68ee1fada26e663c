"""Boards of Gomoku and Go, players, matches, records and nets.

What `__all__` lists is kept in every later release.
"""

from ._analysis import Remark, Review, Solution, review, solve
from ._board import Board
from ._env import env
from ._learn.command import train
from ._match import MatchResult, Standing, match
from ._native import __version__
from ._nets import Net, encode
from ._player import Analysis, Line, Player
from ._records import Record, read_records
from ._robot import make_robot, robot
from ._samples import Samples, load_samples, self_play

__all__ = [
    "Analysis",
    "Board",
    "Line",
    "MatchResult",
    "Net",
    "Player",
    "Record",
    "Remark",
    "Review",
    "Samples",
    "Solution",
    "Standing",
    "__version__",
    "encode",
    "env",
    "load_samples",
    "make_robot",
    "match",
    "read_records",
    "review",
    "robot",
    "self_play",
    "solve",
    "train",
]
