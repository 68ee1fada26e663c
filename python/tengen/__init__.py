"""Gomoku boards, players, matches, records and nets. What `__all__` lists is kept in every later release."""

from ._board import Board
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
    "Samples",
    "Standing",
    "__version__",
    "encode",
    "load_samples",
    "make_robot",
    "match",
    "read_records",
    "robot",
    "self_play",
    "train",
]
