"""Gomoku boards, players, matches and records. What `__all__` lists is kept in every later release."""

from ._board import Board
from ._match import MatchResult, Standing, match
from ._native import __version__
from ._player import Analysis, Line, Player
from ._records import Record, read_records
from ._robot import make_robot, robot

__all__ = [
    "Analysis",
    "Board",
    "Line",
    "MatchResult",
    "Player",
    "Record",
    "Standing",
    "__version__",
    "make_robot",
    "match",
    "read_records",
    "robot",
]
