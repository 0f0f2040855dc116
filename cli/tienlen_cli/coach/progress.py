"""The part of `tienlen stats` that comes from the reviews made so far."""

from __future__ import annotations

from statistics import fmean

from rich.text import Text

from tienlen.coach import BOT_LOSSES
from tienlen.coach.progress import Progress, loss_rates
from tienlen.coach.themes import THEME_OF
from tienlen.wording.coach import mistake_name
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount
from tienlen.wording.practice import trend_text
from tienlen_cli.coach.json_output import rounded
from tienlen_cli.render.charts import chart
from tienlen_cli.render.text import columns, paragraph, ruled, styled

MOST_KINDS = 5


def progress_json(progress: Progress) -> dict[str, object]:
    return {
        "reviewed": len(progress.losses),
        "not_reviewed": progress.not_reviewed,
        "coins_lost_per_deal": rounded(fmean(progress.losses)) if progress.losses else None,
        "coins_lost": list(map(rounded, progress.losses)),
        "bots": BOT_LOSSES,
        "kinds": [
            {"code": code, "count": count, "coins": rounded(coins)}
            for code, count, coins in progress.kinds
        ],
    }


def progress_page(progress: Progress, width: int) -> list[Text]:
    lines = [ruled(tr("Coins lost to mistakes, per deal"), width)]
    if progress.losses:
        lines += paragraph(tr("All deals are counted at the standard prices."), width, "dim")
        lines += columns(_beside_the_bots(progress.losses), width, "<>")
    if len(progress.losses) > 1:
        title = trend_text(progress.window)
        lines += paragraph(title, width, "dim") + chart(progress.trend, width, amount, height=5)
    if progress.kinds:
        rows = [
            (mistake_name(code), f"×{count}", tr("{coins} coins", coins=amount(coins, 1)))
            for code, count, coins in progress.kinds[:MOST_KINDS]
        ]
        lines += [ruled(tr("Your commonest mistakes"), width), *columns(rows, width, "<>>")]
        command = f"tienlen drill --theme {THEME_OF[progress.kinds[0].code]}"
        lines += paragraph(
            tr("Practise the first with: {command}", command=command), width, "accent"
        )
    if progress.not_reviewed:
        text = trn(
            "{count} deal has no review yet. Review it with: tienlen analyze --new",
            "{count} deals have no review yet. Review them with: tienlen analyze --new",
            progress.not_reviewed,
        )
        lines += paragraph(text, width, "accent")
    return lines


def _beside_the_bots(losses: list[float]) -> list[tuple[Text, Text]]:
    return [
        (styled(name, style), styled(amount(coins, 1), style))
        for coins, name, level in loss_rates(losses)
        for style in ["" if level else "bold"]
    ]
