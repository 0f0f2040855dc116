"""Scripts that put the player, in seat 0, just before something worth seeing."""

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
