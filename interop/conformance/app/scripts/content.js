// The resources and prompts of mcps/suite.mcp.yao.
import { form, picture, text } from "../lib/parts.js"

const messages = (...blocks) => MCP.result({ messages: blocks.map((content) => ({ role: "user", content })) })

export const Text = (uri) => `The text of ${uri}.`
export const Picture = () => picture().data
export const Record = (id) => ({ id })

export const AboutPicture = () => messages(picture(), text("Describe this picture."))

export const AboutResource = ({ resourceUri }) =>
  messages({ type: "resource", resource: { uri: resourceUri, mimeType: "text/plain", text: Text(resourceUri) } }, text("Sum this up."))

export const AboutContext = () => MCP.ask({ user_context: form("About what?", { context: { type: "string" } }) }).user_context.content.context
