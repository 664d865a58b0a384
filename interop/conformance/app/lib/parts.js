const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16))

export const text = (words) => ({ type: "text", text: words })
// One blue pixel, and half a millisecond of silence.
export const picture = () => ({ type: "image", mimeType: "image/png", data: bytes("89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de0000000c49444154789c636068f80f00020301802461f5970000000049454e44ae426082") })
export const sound = () => ({ type: "audio", mimeType: "audio/wav", data: "UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQQAAACAgICA" })

export const pause = () => new Promise((resolve) => setTimeout(resolve, 50))

export const question = (words) => ({
  method: "sampling/createMessage",
  params: { messages: [{ role: "user", content: text(words) }], maxTokens: 100 },
})

export const form = (message, properties, required = Object.keys(properties)) => ({
  method: "elicitation/create",
  params: { message, requestedSchema: { type: "object", properties, required } },
})

const numbered = (word) => [1, 2, 3].map((n) => word + n)
const titled = numbered("value").map((value) => ({ const: value, title: value.toUpperCase() }))

export const fields = {
  defaults: {
    name: { type: "string", default: "John Doe" },
    age: { type: "integer", default: 30 },
    score: { type: "number", default: 95.5 },
    status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
    verified: { type: "boolean", default: true },
  },
  choices: {
    untitledSingle: { type: "string", enum: numbered("option") },
    titledSingle: { type: "string", oneOf: titled },
    legacyEnum: { type: "string", enum: numbered("opt"), enumNames: numbered("Option ") },
    untitledMulti: { type: "array", items: { type: "string", enum: numbered("option") } },
    titledMulti: { type: "array", items: { anyOf: titled } },
  },
}
