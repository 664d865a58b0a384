// The peer that a team would write by hand: grpc-js calling the same script files
// directly, with no token check and no isolation.
import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import * as echo from "./app/scripts/echo.js";
import * as fib from "./app/scripts/fib.js";
import * as orders from "./app/scripts/orders.js";

/** @type {Record<string, (...args: any[]) => unknown>} */
const processes = {
  "scripts.echo.Run": echo.Run,
  "scripts.orders.Run": orders.Run,
  "scripts.fib.Run": fib.Run,
};

/** @type {grpc.handleUnaryCall<{ process: string, args: Buffer }, { data: Buffer }>} */
function Run({ request }, respond) {
  const result = processes[request.process](...JSON.parse(request.args.toString()));
  respond(null, { data: Buffer.from(JSON.stringify(result)) });
}

const proto = loadSync(fileURLToPath(new URL("../proto/yao.proto", import.meta.url)));
const server = new grpc.Server();
server.addService(/** @type {grpc.ServiceDefinition} */ (proto["yao.Yao"]), { Run });
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  console.log(`127.0.0.1:${port}`);
});
