// The official TypeScript SDK's server, with sessions, offering the echo script as
// a tool. It checks no token, and answers in JSON, which costs it less than a stream.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";
import { Run } from "./app/scripts/echo.js";

/** @type {Map<unknown, StreamableHTTPServerTransport>} */
const sessions = new Map();

async function newSession() {
  const server = new McpServer({ name: "bench", version: "1" });
  const inputSchema = { id: z.number(), name: z.string(), active: z.boolean() };
  server.registerTool("Run", { description: "Return the input.", inputSchema }, (input) => ({
    content: [{ type: "text", text: JSON.stringify(Run(input)) }],
  }));
  /** @type {StreamableHTTPServerTransport} */
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    enableJsonResponse: true,
    onsessioninitialized: (id) => void sessions.set(id, transport),
  });
  await server.connect(transport);
  return transport;
}

const http = createServer(async (request, response) => {
  const transport = sessions.get(request.headers["mcp-session-id"]) ?? (await newSession());
  await transport.handleRequest(request, response);
});
// The rounds leave a connection idle for longer than the default.
http.keepAliveTimeout = 600_000;
http.listen(0, "127.0.0.1", () => {
  console.log(`127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (http.address()).port}`);
});
