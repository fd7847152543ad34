"""Perfect whist schedules: everybody partners everybody once, and opposes everybody twice."""

# Two partners, and then their opponents.
Seats = tuple[int, int, int, int]

SIZES = [size for size in range(4, 34) if size % 4 in (0, 1)]

# Found by whist_search. Every other round is one of these, shifted.
FIRST_ROUNDS: dict[int, list[Seats]] = {
    4: [(0, 3, 1, 2)],
    5: [(1, 4, 2, 3)],
    8: [(0, 4, 5, 7), (1, 6, 2, 3)],
    9: [(1, 2, 4, 8), (3, 6, 5, 7)],
    12: [(0, 5, 3, 4), (1, 11, 6, 8), (2, 9, 7, 10)],
    13: [(1, 4, 2, 7), (3, 12, 6, 8), (5, 11, 9, 10)],
    16: [(0, 12, 8, 10), (1, 2, 5, 11), (3, 7, 4, 9), (6, 14, 13, 15)],
    17: [(1, 5, 2, 11), (3, 14, 7, 12), (4, 6, 9, 10), (8, 15, 13, 16)],
    20: [(0, 8, 13, 14), (1, 16, 9, 18), (2, 7, 10, 17), (3, 19, 4, 6), (5, 11, 12, 15)],
    21: [(1, 6, 4, 13), (2, 16, 8, 12), (3, 5, 9, 10), (7, 17, 15, 18), (11, 19, 14, 20)],
    24: [(0, 17, 12, 23), (1, 20, 6, 14), (2, 16, 3, 19), (4, 9, 11, 13), (5, 15, 7, 8), (10, 22, 18, 21)],
    25: [(1, 15, 2, 23), (3, 12, 14, 19), (4, 6, 9, 10), (5, 18, 13, 20), (7, 22, 8, 16), (11, 17, 21, 24)],
    28: [(0, 18, 10, 12), (1, 2, 6, 11), (3, 16, 5, 9), (4, 20, 17, 23), (7, 24, 22, 25), (8, 15, 19, 27), (13, 21, 14, 26)],
    29: [(1, 20, 3, 27), (2, 15, 4, 6), (5, 14, 9, 26), (7, 8, 17, 21),
         (10, 24, 13, 16), (11, 19, 18, 25), (12, 23, 22, 28)],
    32: [(0, 12, 25, 31), (1, 16, 19, 22), (2, 23, 7, 18), (3, 26, 5, 27),
         (4, 9, 8, 21), (6, 10, 29, 30), (11, 28, 14, 20), (13, 15, 17, 24)],
    33: [(1, 25, 4, 6), (2, 27, 11, 23), (3, 13, 5, 20), (7, 26, 29, 32), (8, 12, 21, 22),
         (9, 16, 15, 31), (10, 30, 17, 28), (14, 19, 18, 24)],
}  # fmt: skip


def group_order(size: int) -> int:
    """How many players move from round to round, which is also the number of rounds."""
    return size if size % 2 else size - 1


def subtract(player: int, step: int, order: int) -> int:
    """The difference of two members of the group by which a schedule turns."""
    if order == 9:
        # Nine players have no cyclic schedule, so they move on a three-by-three torus instead.
        return (player // 3 - step // 3) % 3 * 3 + (player - step) % 3
    return (player - step) % order


def whist_round(size: int, index: int) -> list[Seats]:
    """The tables of round `index`, from 0, for players 0 to `size` - 1. After the last it starts again."""
    order = group_order(size)

    def moved(player: int) -> int:
        return player if player == order else subtract(player, index % order, order)

    return [(moved(a), moved(b), moved(c), moved(d)) for a, b, c, d in FIRST_ROUNDS[size]]
