"""Scripts that put the player, in seat 0, just before something worth seeing."""

from tienlen import Rules, make_bot
from tienlen.match import MatchLog
from tienlen.move import move_mask
from tienlen.script import write_record

BOMB = "4s 4d 5c 5h 6s 6d"
CHOP = f"""
seed 42
opener 3
hand 0: {BOMB} 9c 10h Jd Qs Kh As 2d
hand 3: 2h
3: 2h
"""

# Nobody else has played, and the player holds only two 2s.
FREEZE = """
seed 42
opener 0
hand 0: 3s 4h 5d 6s 7c 8d 9s 10h Jc Qd Kh 2s 2h
hand 1: 2d 3h 4s 4d 4c
0: 3s 4h 5d 6s 7c 8d 9s 10h Jc Qd Kh
1: pass
2: pass
3: pass
"""

INSTANT_WIN = """
seed 42
hand 0: 3s 4h 5d 6s 7c 8d 9s 10h Jc Qd Kh As 2h
"""

# The widest play there is lies on the table, and the player cannot beat it.
LONG_STRAIGHT = """
seed 42
opener 3
hand 3: 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh 3d 4c
3: 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh
"""


def careless_record():
    """A whole deal against `medium`, in which seat 0 always makes its highest play."""
    match, bot = (
        MatchLog("42", Rules(), ("human", "medium", "medium", "medium")),
        make_bot("medium"),
    )
    match.next_deal()
    while (deal := match.deal).turn is not None:
        plays = [move for move in deal.legal_moves() if move.cards]
        careless = plays and deal.turn == 0
        deal.apply(max(plays, key=move_mask) if careless else bot.choose(deal.view(deal.turn)))
    return write_record(match)
