"""A GTP engine that plays the moves it is given, and then passes. Usage: mock_gtp.py LOG [MOVE...]

A move may also be `exit`, `hang` or `refuse`. The one move `endless` is for an engine that never passes.
"""

import sys
import time

log, *script = sys.argv[1:]
history = []


def endless():
    """The first legal move, by an independent board."""
    from sgfmill import boards, common

    board, seen = boards.Board(5), set()
    for color, vertex in history:
        if point := common.move_from_vertex(vertex, 5):
            board.play(*point, color)
        seen.add(str(board.board))
    for point in board.board_points:
        after = board.copy()
        if not board.get(*point):
            after.play(*point, "bw"[len(history) % 2])
        if after.get(*point) and str(after.board) not in seen:
            return common.format_vertex(point)
    return "pass"


for line in sys.stdin:
    with open(log, "a") as file:
        file.write(line)
    name, *arguments = line.split()
    answer = ""
    if name == "play":
        history.append((arguments[0][0], arguments[1]))
    elif name == "genmove":
        answer = endless() if script == ["endless"] else script.pop(0) if script else "pass"
        history.append((arguments[0][0], answer))
    if answer == "exit" or name == "quit":
        sys.exit(3)
    time.sleep(60 * (answer == "hang"))
    print("thinking aloud")
    print("? no" if answer == "refuse" or name.startswith("time") else f"= {answer}", end="\n\n", flush=True)
