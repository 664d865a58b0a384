// The tools that the conformance suite calls. mcps/suite.mcp.yao adds resources
// and prompts to the same server.
import contact from "../lib/contact.json"
import { fields, form, pause, picture, question, sound, text } from "../lib/parts.js"
import { stamp } from "../lib/stamp.js"

const tool = (description, properties = {}) => ({ description, input: { properties, required: Object.keys(properties) } })
const string = { type: "string" }
const content = (...blocks) => MCP.result({ content: blocks })
const note = (uri) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "A note." } })

export const test_simple_text = () => "Plain text."
test_simple_text.tool = tool("Return text.")

export const test_image_content = () => content(picture())
test_image_content.tool = tool("Return a picture.")

export const test_audio_content = () => content(sound())
test_audio_content.tool = tool("Return a sound.")

export const test_embedded_resource = () => content(note("test://embedded-resource"))
test_embedded_resource.tool = tool("Return a resource.")

export const test_multiple_content_types = () => content(text("Three kinds:"), picture(), note("test://mixed-content-resource"))
test_multiple_content_types.tool = tool("Return text, a picture and a resource.")

export function test_error_handling() {
  throw new Error("this tool always fails")
}
test_error_handling.tool = tool("Fail.")

export async function test_tool_with_logging() {
  for (const step of ["started", "working", "done"]) {
    MCP.log("info", step)
    await pause()
  }
  return "Logged."
}
test_tool_with_logging.tool = tool("Log three messages.")

export const test_logging_tool = () => MCP.log("info", "called")
test_logging_tool.tool = tool("Log one message.")

export async function test_tool_with_progress() {
  for (const done of [0, 50, 100]) {
    MCP.progress(done, 100)
    await pause()
  }
  return "Finished."
}
test_tool_with_progress.tool = tool("Report progress three times.")

export const test_sampling = ({ prompt }) => MCP.sample(question(prompt).params).content.text
test_sampling.tool = tool("Ask the client's model.", { prompt: string })

export const test_missing_capability = () => test_sampling({ prompt: "Are you there?" })
test_missing_capability.tool = tool("Ask a model that the client may lack.")

export const test_elicitation = ({ message }) => MCP.elicit(form(message, { username: string, email: string }).params)
test_elicitation.tool = tool("Ask the user.", { message: string })

export const test_streaming_elicitation = () => test_elicitation({ message: "Who are you?" })
test_streaming_elicitation.tool = tool("Ask the user.")

export const test_elicitation_sep1034_defaults = () => MCP.elicit(form("Check these.", fields.defaults, []).params)
test_elicitation_sep1034_defaults.tool = tool("Ask with a default of each type.")

export const test_elicitation_sep1330_enums = () => MCP.elicit(form("Choose.", fields.choices, []).params)
test_elicitation_sep1330_enums.tool = tool("Ask with each kind of choice.")

const name = form("Your name?", { name: string })
const confirm = form("Go on?", { ok: { type: "boolean" } })
const roots = { method: "roots/list" }

export const test_input_required_result_elicitation = () => `Hello, ${MCP.ask({ user_name: name }).user_name.content.name}!`
test_input_required_result_elicitation.tool = tool("Greet the user by name.")

export const test_input_required_result_sampling = () => test_sampling({ prompt: "Name the capital of France." })
test_input_required_result_sampling.tool = tool("Ask the client's model.")

export const test_input_required_result_list_roots = () => MCP.ask({ client_roots: roots })
test_input_required_result_list_roots.tool = tool("List the client's roots.")

export const test_input_required_result_request_state = () => (MCP.ask({ confirm }).confirm.content.ok ? "state-ok" : "declined")
test_input_required_result_request_state.tool = tool("Ask before going on.")

export const test_input_required_result_tampered_state = () => MCP.ask({ confirm })
test_input_required_result_tampered_state.tool = tool("Ask before going on.")

export const test_input_required_result_multiple_inputs = () => MCP.ask({ user_name: name, greeting: question("Say hello."), client_roots: roots })
test_input_required_result_multiple_inputs.tool = tool("Ask three things at once.")

export const test_input_required_result_multi_round = () => [MCP.ask({ step1: name }), MCP.ask({ step2: form("A colour?", { color: string }) })]
test_input_required_result_multi_round.tool = tool("Ask two things in turn.")

export const test_input_required_result_capabilities = () => MCP.ask({ name: MCP.capabilities().elicitation ? name : question("Make up a name.") })
test_input_required_result_capabilities.tool = tool("Ask the user if possible, else the model.")

// An app changes its lists by changing its files.
export function test_trigger_tool_change() {
  new FS("app").WriteFile("/lib/stamp.js", `export const stamp = ${Date.now()}\n`)
}
test_trigger_tool_change.tool = tool(`Change the list of tools, last done at ${stamp}.`)

export function test_trigger_prompt_change() {
  const prompt = { description: `Last changed at ${Date.now()}.`, template: "Tell me the time." }
  new FS("app").WriteFile("/mcps/mapping/suite/prompts/changing.pmt.yao", JSON.stringify(prompt))
}
test_trigger_prompt_change.tool = tool("Change the list of prompts.")

export const test_header_argument = ({ region }) => region
test_header_argument.tool = tool("Return an argument that is also a header.", { region: { type: "string", "x-mcp-header": "Region" } })

export const json_schema_2020_12_tool = (given) => given
json_schema_2020_12_tool.tool = { description: "Return a contact.", input: contact }
