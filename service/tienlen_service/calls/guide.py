"""The rules in words, and the link to a table, so that a client need not make either."""

from __future__ import annotations

from tienlen.rules import (
    HOUSE_RULES,
    MAX_PRICE,
    PRESETS,
    PRICES,
    Rules,
    charged_prices,
    excluded_by,
)
from tienlen.v1 import guide_pb2 as pb
from tienlen.wording import rules as wording
from tienlen.wording.language import tr
from tienlen.wording.lessons import Example, lessons
from tienlen.wording.tips import tips
from tienlen_service.invitations import Pages, is_local, qr_rows, table_link
from tienlen_service.positions import checked_rules
from tienlen_service.refusals import bad_request
from tienlen_service.tables.hub import Hub


class Guide:
    def __init__(self, hub: Hub, pages: Pages) -> None:
        self._hub, self._pages = hub, pages

    async def GetRules(self, request: pb.GetRulesRequest, _: str | None) -> pb.GetRulesResponse:
        rules = checked_rules(request.rules)
        return pb.GetRulesResponse(
            rules=rules.names,
            seats=rules.seats,
            topics=[pb.Topic(title=title, text=text) for title, text in wording.topics(rules)],
            house_rules=[_house_rule(name, rules) for name in HOUSE_RULES],
            prices=[_price(name, rules) for name in PRICES],
            tips=tips(rules),
            presets=[_preset(name, rules) for name in PRESETS],
            lessons=[
                pb.Lesson(title=title, examples=map(_example, examples))
                for title, examples in lessons(rules)
            ],
        )

    async def GetInvitation(
        self, request: pb.GetInvitationRequest, _: str | None
    ) -> pb.GetInvitationResponse:
        table = await self._hub.latest(request.table_id)
        page = self._pages.for_others(request.page_url)
        if not page:
            raise bad_request("page_url", tr("is needed, as this server cannot offer a page"))
        url = table_link(page, table.id)
        return pb.GetInvitationResponse(url=url, qr_rows=qr_rows(url), local_only=is_local(page))


def _example(example: Example) -> pb.Example:
    cards, text, table, is_refused = example
    return pb.Example(cards=cards.split(), text=text, table=table.split(), refused=is_refused)


def _preset(name: str, rules: Rules) -> pb.Preset:
    preset = PRESETS[name]
    return pb.Preset(
        name=name,
        title=wording.title(name),
        vietnamese=preset.vietnamese,
        meaning=wording.meaning(name, rules),
        house_rules=preset.house_rules,
    )


def _house_rule(name: str, rules: Rules) -> pb.HouseRule:
    rule = HOUSE_RULES[name]
    return pb.HouseRule(
        name=name,
        title=wording.title(name),
        vietnamese=rule.vietnamese,
        meaning=wording.meaning(name, rules),
        excludes=excluded_by(name),
        in_force=name in rules,
    )


def _price(name: str, rules: Rules) -> pb.Price:
    price, coins = PRICES[name], rules.prices[name]
    return pb.Price(
        name=name,
        title=wording.title(name),
        vietnamese=price.vietnamese,
        meaning=wording.meaning(name, rules),
        coins=coins,
        standard=price.default,
        lowest=price.lowest,
        highest=MAX_PRICE,
        in_force=coins != price.default,
        applies=name in charged_prices(rules),
    )
