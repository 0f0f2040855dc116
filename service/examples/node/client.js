// Plays one deal against three bots, and knows no rule of the game.
// Usage: npm install && node client.js [HOST:PORT]
const { randomUUID } = require("node:crypto");
const path = require("node:path");
const { promisify } = require("node:util");
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");

const definition = loader.loadSync("tienlen/v1/game_service.proto", {
  includeDirs: [path.join(__dirname, "../../../proto")],
  longs: Number, // every number of this service fits
  enums: String,
  arrays: true,
});
const { GameService } = grpc.loadPackageDefinition(definition).tienlen.v1;
const address = process.argv[2] ?? "127.0.0.1:50051";
const service = new GameService(address, grpc.credentials.createInsecure(), {
  "grpc.enable_http_proxy": 0,
});
const call = (method, ...args) => promisify(service[method]).apply(service, args);
const size = (move) => move.play?.cards.length ?? 0;

async function main() {
  // The request id makes this call safe to send again.
  const table = await call("CreateTable", { requestId: randomUUID(), name: "Node" });
  const { tableId } = table.view;
  const token = new grpc.Metadata();
  token.set("authorization", `Bearer ${table.token}`);

  // Each message has the new events, and the table as it stands after them.
  for await (const { events, view } of service.WatchEvents({ tableId }, token)) {
    for (const event of events) console.log(JSON.stringify(event));
    if (view?.phase === "PHASE_DEAL_OVER") {
      console.log(`place ${view.deal.places[view.seat]}, coins ${view.deal.net[view.seat]}`);
      process.exit();
    }
    if (view?.deal.legalMoves.length) { // it is our turn
      const move = view.deal.legalMoves.reduce((a, b) => (size(b) > size(a) ? b : a));
      await call("Play", { tableId, turnId: view.turnId, move }, token);
    }
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
