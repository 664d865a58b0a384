package sandbox

import "github.com/yaogate/yaogate/process"

type mount struct {
	Path     string `json:"path" jsonschema:"absolute path on the gateway's machine; it has the same path inside"`
	ReadOnly bool   `json:"read_only,omitzero"`
}

type createInput struct {
	Scopes []string `json:"scopes,omitzero" jsonschema:"within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them"`
	policyText
	Budget *process.Budget   `json:"budget,omitzero" jsonschema:"the most that it may have of the models"`
	Egress []string          `json:"egress,omitzero" jsonschema:"hosts that it may reach through the proxy, such as pypi.org or *.github.com:443"`
	Env    map[string]string `json:"env,omitzero" jsonschema:"more variables for every command"`
	Mounts []mount           `json:"mounts,omitzero" jsonschema:"folders or files of the gateway's machine to show inside; admin only"`
}

type createOutput struct {
	SandboxID  string   `json:"sandbox_id" audit:"note"`
	Scopes     []string `json:"scopes"`
	EnforcedBy string   `json:"enforced_by" jsonschema:"what holds it to its limits: cgroup or watchdog"`
	policyText
}

type terminal struct {
	Rows uint16 `json:"rows"`
	Cols uint16 `json:"cols"`
}

type execInput struct {
	SandboxID      string            `json:"sandbox_id" audit:"note"`
	Command        string            `json:"command" audit:"note" jsonschema:"program to run: a name on PATH, or a path. No shell reads it"`
	Args           []string          `json:"args,omitzero" jsonschema:"its arguments, passed exactly as given"`
	Env            map[string]string `json:"env,omitzero" jsonschema:"variables to add to its environment"`
	Stdin          string            `json:"stdin,omitzero" jsonschema:"text for its standard input"`
	Cwd            string            `json:"cwd,omitzero" jsonschema:"working directory, absolute or relative to the workspace"`
	TimeoutSeconds float64           `json:"timeout_seconds,omitzero" jsonschema:"30 by default, or none if interactive"`
	Interactive    bool              `json:"interactive,omitzero" jsonschema:"keep standard input open for sandbox.SendInput; the first chunk is {exec_id}"`
	TTY            *terminal         `json:"tty,omitzero" jsonschema:"run it on a terminal of this size; implies interactive"`
	Remove         bool              `json:"remove,omitzero" jsonschema:"remove the sandbox when this call ends, however it ends"`
}

// execStarted is the first chunk of an interactive command. The rest are shellChunks.
type execStarted struct {
	ExecID string `json:"exec_id"`
}

type sendInput struct {
	SandboxID string `json:"sandbox_id"`
	ExecID    string `json:"exec_id"`
	Data      []byte `json:"data_base64,omitzero" jsonschema:"bytes for standard input; the call waits until the command has room for them"`
	EOF       bool   `json:"eof,omitzero" jsonschema:"close standard input, after the data"`
	Rows      uint16 `json:"rows,omitzero" jsonschema:"with cols, the terminal's new size"`
	Cols      uint16 `json:"cols,omitzero"`
	Signal    string `json:"signal,omitzero" jsonschema:"a signal to send, such as SIGINT"`
}
