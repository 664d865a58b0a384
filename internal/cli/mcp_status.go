package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

type mcpServerRow struct {
	ID        string `json:"id"`
	Transport string `json:"transport"`
	State     string `json:"state"`
	Tools     int    `json:"tools"`
	Restarts  int    `json:"restarts"`
	LastError string `json:"last_error"`
}

func newMCPStatus() *cobra.Command {
	return listCommand(&cobra.Command{
		Use:   "status [SERVER]",
		Short: "Show the health and last error of the servers in mcps/ and mcp.json",
		Args:  cobra.MaximumNArgs(1),
	}, table[mcpServerRow]{
		process: "mcp.Status", key: "servers", argKey: "server",
		header: []string{"SERVER", "TRANSPORT", "STATE", "TOOLS", "RESTARTS", "LAST ERROR"},
		row: func(s mcpServerRow) []string {
			return []string{s.ID, s.Transport, s.State, strconv.Itoa(s.Tools), strconv.Itoa(s.Restarts), strings.Join(strings.Fields(s.LastError), " ")}
		},
	})
}
