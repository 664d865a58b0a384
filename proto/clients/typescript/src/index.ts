export { Code, ConnectError } from "@connectrpc/connect"
export { PROTOCOL_MAJOR_VERSION, type Tokens } from "./auth.js"
export { connect, type Client, type Limits, type Options, type Stream, type Usage } from "./client.js"
export type * from "./gen/processes.js"
