// Plays one deal against three bots, with the library that a page would use. It knows no rule of
// the game, and no sentence of it.
// Usage: npm install && npm run build && node dist/client.js [URL] [connect|grpc-web] [LANGUAGE]
import { ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { GameService } from "./build/generated/tienlen/v1/game_service_pb.js";
import { Phase } from "./build/generated/tienlen/v1/view_pb.js";

const [baseUrl = "http://127.0.0.1:8080", protocol, language = "en"] = process.argv.slice(2);
const createTransport = protocol === "grpc-web" ? createGrpcWebTransport : createConnectTransport;
const service = createClient(GameService, createTransport({ baseUrl }));

// The request id makes this call safe to send again.
const table = await service.createTable({ requestId: crypto.randomUUID(), name: "TypeScript" });
const tableId = table.view?.tableId;
const headers = { authorization: `Bearer ${table.token}`, "accept-language": language };

// A refusal is a ConnectError, whose message is in the language that was asked for.
await service.getView({ tableId: "nowhere" }, { headers }).catch((error: unknown) => {
  console.log(ConnectError.from(error).message);
});

// Each message has the new events, and the table as it stands after them.
for await (const { events, view } of service.watchEvents({ tableId }, { headers })) {
  for (const event of events) console.log(event.text);
  if (view?.deal === undefined || view.seat === undefined) continue;
  if (view.phase === Phase.DEAL_OVER) {
    console.log(`place ${view.deal.places[view.seat]}, coins ${view.deal.net[view.seat]}`);
    process.exit();
  }
  const [move] = view.deal.legalMoves; // there are none unless it is our turn
  if (move) await service.play({ tableId, turnId: view.turnId, move }, { headers });
}
