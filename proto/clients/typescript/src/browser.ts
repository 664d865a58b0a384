// Stands in for node.ts outside Node.
export const env = {}
export const grpcTransport = undefined
