"""A match's standings on the wire."""

from __future__ import annotations

from tienlen.standings import Standing
from tienlen.v1 import standings_pb2 as pb
from tienlen.wording.text import plain_text


def write_standing(row: Standing) -> pb.Standing:
    return pb.Standing(**vars(row))


def read_standing(row: pb.Standing) -> Standing:
    return Standing(
        rank=row.rank,
        seat=row.seat,
        name=plain_text(row.name),
        bot=plain_text(row.bot),
        net=row.net,
        coins=row.coins,
        places=tuple(row.places),
        chops=row.chops,
        chopped=row.chopped,
        running_net=tuple(row.running_net),
        seated=row.seated,
        inherited=row.inherited,
        refills=row.refills,
    )
