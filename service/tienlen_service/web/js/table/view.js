// Turns the server's view into the table that the page draws. JSON leaves out every field that has
// its default, and writes 64-bit numbers as text; the rest of the page need not know.

/** @typedef {ReturnType<typeof readView>} Table */
/** @typedef {Table["seats"][number]} Seat */

/** @param {Api.View} view */
export function readView(view = {}) {
  const { deal = {}, hosting = {}, players = [] } = view;
  const seats = players.map((player, number) => ({
    ...player,
    number,
    name: player.displayName ?? "",
    isNameless: !player.name,
    isMine: number === view.seat,
    isHost: number === hosting.host,
    isOffline: Boolean(player.id && !player.connected),
    coins: Number(deal.coins?.[number] ?? 0),
    count: deal.counts?.[number] ?? 0,
    place: deal.places?.[number] ?? 0,
    passed: deal.passed?.[number] ?? false,
    frozen: deal.frozen?.[number] ?? false,
  }));
  const people = seats.filter((seat) => !seat.bot);
  return {
    id: view.tableId ?? "",
    sequence: Number(view.sequence ?? 0),
    turnId: view.turnId ?? "0",
    /** The player's own seat. A spectator or a latecomer has none. */
    me: seats.find((seat) => seat.isMine),
    playerId: view.playerId ?? 0,
    seats,
    isShared: people.length + (hosting.latecomers?.length ?? 0) > 1,
    /** Whether a newcomer may take a seat, or wait for one. */
    hasRoom: Boolean(hosting.admitsLatecomers) || seats.some((seat) => seat.vacant),
    isWaiting: view.phase === "PHASE_WAITING",
    isDealOver: view.phase === "PHASE_DEAL_OVER",
    rules: view.rules ?? [],
    arranged: view.arranged ?? false,
    level: view.level ?? "",
    allowed: view.allowed ?? {},
    hosting,
    dealNumber: Number(deal.number ?? 0),
    turn: deal.turn,
    hand: deal.hand ?? [],
    groups: (deal.groups ?? []).map(({ cards = [] }) => cards),
    legalMoves: (deal.legalMoves ?? []).map(cardsOf),
    toBeat: deal.table,
    owner: deal.owner,
    opensWithLowest: Boolean(deal.lowestOpens && !deal.history?.length),
    clock:
      view.secondsLeft === undefined
        ? undefined
        : {
            endsAt: Date.now() + 1000 * Number(view.secondsLeft),
            seconds: Number(view.turnSeconds),
          },
  };
}

/** A move's cards. The pass has none. @param {Api.Move | undefined} move */
export function cardsOf(move) {
  return move?.play?.cards ?? [];
}

/** @param {string[]} cards @returns {Api.Move} */
export function moveOf(cards) {
  return cards.length ? { play: { cards } } : { pass: {} };
}
