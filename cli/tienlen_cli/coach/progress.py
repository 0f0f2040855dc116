"""The part of `tienlen stats` that comes from the reviews made so far."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from rich.text import Text

from tienlen.coach import BOT_LOSSES
from tienlen.wording import labels
from tienlen.wording.coach import REASON_CODES, mistake_name
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount
from tienlen_cli.render.charts import chart
from tienlen_cli.render.text import columns, paragraph, ruled, styled
from tienlen_cli.storage.reviews import summaries

RECENT_DEALS = 10
MOST_KINDS = 5


class Progress:
    """`keys` holds the `deal_key` of each finished deal, in the order played."""

    def __init__(self, keys: Sequence[str]) -> None:
        made = summaries()
        reviewed = [made[key] for key in keys if key in made]
        self._waiting = len(keys) - len(reviewed)
        self._losses = [summary.coins_lost for summary in reviewed]
        mistakes = [m for summary in reviewed for m in summary.mistakes if m.code in REASON_CODES]
        self._kinds = [
            (code, count, math.fsum(m.loss for m in mistakes if m.code == code))
            for code, count in Counter(mistake.code for mistake in mistakes).items()
        ]
        self._kinds.sort(key=lambda kind: (-kind[1], -kind[2]))

    def fields(self) -> dict[str, object]:
        return {
            "reviewed": len(self._losses),
            "not_reviewed": self._waiting,
            "coins_lost_per_deal": round(fmean(self._losses), 2) if self._losses else None,
            "coins_lost": [round(loss, 2) for loss in self._losses],
            "bots": BOT_LOSSES,
            "kinds": [
                {"code": code, "count": count, "coins": round(coins, 2)}
                for code, count, coins in self._kinds
            ],
        }

    def page(self, width: int) -> list[Text]:
        lines = [ruled(tr("Coins lost to mistakes, per deal"), width)]
        if self._losses:
            lines += columns(self._beside_the_bots(), width, "<>") + self._chart(width)
        if self._kinds:
            rows = [
                (mistake_name(code), f"×{count}", tr("{coins} coins", coins=amount(coins, 1)))
                for code, count, coins in self._kinds[:MOST_KINDS]
            ]
            lines += [ruled(tr("Your commonest mistakes"), width), *columns(rows, width, "<>>")]
            lines += paragraph(tr("Practise them with: tienlen drill"), width, "accent")
        if self._waiting:
            text = trn(
                "{count} deal has no review yet. Review it with: tienlen analyze --new",
                "{count} deals have no review yet. Review them with: tienlen analyze --new",
                self._waiting,
            )
            lines += paragraph(text, width, "accent")
        return lines

    def _beside_the_bots(self) -> list[tuple[Text, Text]]:
        """The player and each bot, whoever loses least first."""
        count = len(self._losses)
        label = trn("You, over {count} deal", "You, over {count} deals", count)
        rows = [(loss, labels.level_name(bot), "") for bot, loss in BOT_LOSSES.items()]
        rows.append((fmean(self._losses), label, "bold"))
        if count > RECENT_DEALS:
            label = tr("You, in the last {count}", count=RECENT_DEALS)
            rows.append((fmean(self._losses[-RECENT_DEALS:]), label, "bold"))
        return [
            (styled(name, style), styled(amount(loss, 1), style))
            for loss, name, style in sorted(rows)
        ]

    def _chart(self, width: int) -> list[Text]:
        """A running mean, once there are enough deals for one: a single deal's loss is erratic."""
        count = len(self._losses)
        if count < 2:
            return []
        window = min(math.ceil(count / 4), RECENT_DEALS)
        means = [fmean(self._losses[end - window : end]) for end in range(window, count + 1)]
        title = trn(
            "Over time, {count} deal at a time:", "Over time, {count} deals at a time:", window
        )
        return paragraph(title, width, "dim") + chart(means, width, amount, height=5)
