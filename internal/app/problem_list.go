package app

import (
	"context"

	"github.com/yaogate/yaogate/process"
)

type listedProblem struct {
	File     string `json:"file"`
	Line     int    `json:"line,omitzero"`
	Column   int    `json:"column,omitzero"`
	Severity string `json:"severity" jsonschema:"error, warning or unsupported"`
	Message  string `json:"message"`
}

type problemList struct {
	Problems []listedProblem `json:"problems"`
}

// RegisterProblems adds system.ListProblems, which lists what current returns, to r.
func RegisterProblems(r *process.Registry, current func() []Problem) error {
	return process.Register(r, process.Spec{
		Name: "system.ListProblems", ReadOnly: true,
		Doc: "List what was wrong with the app's files when they were last loaded.",
	}, func(context.Context, struct{}) (out problemList, _ error) {
		for _, p := range current() {
			out.Problems = append(out.Problems, listedProblem{p.File, p.Line, p.Column, p.Severity.String(), p.Message})
		}
		return out, nil
	})
}
