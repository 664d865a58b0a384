// Package config reads the MCP servers that an app declares, in mcps/ and mcp.json.
package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/mcp/local"
	"github.com/yaogate/yaogate/process"
)

const (
	listFile   = "mcp.json"
	maxServers = 256
	maxIDBytes = 128
)

// The transports. Either is HTTP, or SSE if the server turns out to be that old.
const (
	Process = "process"
	Stdio   = "stdio"
	HTTP    = "http"
	SSE     = "sse"
	Either  = "http or sse"
)

// A Server is one that the app declares.
type Server struct {
	ID, File string
	Disabled bool
	// Refusal is set if the server has never loaded.
	Refusal *process.Error
	// Processes are those of the transport Process.
	Processes []*process.Process
	Upstream

	vaultNames []string
}

// An Upstream says how to reach a server, with every reference replaced.
type Upstream struct {
	Transport string
	Argv      []string
	Env       map[string]string
	Dir       string
	URL       string
	Headers   map[string]string
	Profile   string
	Timeout   time.Duration
	// Only and Hide hold patterns, and Rename has keys, for the server's own names of tools.
	Only, Hide []string
	Rename     map[string]string
	// Secrets are the values above that must not be shown.
	Secrets []string
}

// A Reader keeps each server's last good version.
type Reader struct {
	// HTTPAddr is the gateway's own.
	HTTPAddr string
	good     []Server
}

// Read returns the app's servers and reports their problems. Scripts must have loaded.
func (r *Reader) Read(l *app.Load) []Server {
	p := &pass{Load: l, httpAddr: r.HTTPAddr, last: r.good, owners: map[string]string{}}
	suffixes := []string{".mcp.yao", ".mcp.jsonc", ".mcp.json"}
	for _, file := range slices.Concat(l.Files("mcps", suffixes...), l.AssistantFiles("mcps", suffixes...)) {
		p.readFile(file)
	}
	p.readList()
	r.good = slices.DeleteFunc(slices.Clone(p.servers), func(s Server) bool { return s.Refusal != nil })
	return p.servers
}

// A pass is one reading of the app.
type pass struct {
	*app.Load
	httpAddr      string
	last, servers []Server
	owners        map[string]string // files by folded segment
}

func (p *pass) readFile(file app.File) {
	s := Server{ID: file.ID, File: file.Path}
	doc, err := p.ReadDocument(file.Path)
	if problem, broken := errors.AsType[app.Problem](err); broken {
		p.add(s, problem, []app.Problem{problem})
		return
	}
	var head struct {
		Transport string `json:"transport"`
	}
	var problems []app.Problem
	if _ = doc.Decode(&head); head.Transport == Process { // the whole is decoded next
		s.Transport = Process
		s.Processes, problems = local.Load(p.Load, file, doc)
	} else {
		problems = parse(p.Load, doc, nil, &s)
	}
	p.add(s, doc.Problem("", app.Broken, ""), problems)
}

// readList reads mcp.json, in which each entry stands or falls alone.
func (p *pass) readList() {
	if _, err := os.Stat(filepath.Join(p.Dir, listFile)); err != nil {
		return
	}
	doc, err := p.ReadDocument(listFile)
	if problem, broken := errors.AsType[app.Problem](err); broken {
		p.Report(problem)
		for _, s := range p.last {
			if s.File == listFile {
				p.add(s, problem, []app.Problem{problem})
			}
		}
		return
	}
	// The file may be a desktop client's whole settings, so other keys are not ours to judge.
	var top struct {
		Inputs []input `json:"inputs"`
		MCP    struct {
			Inputs []input `json:"inputs"`
		} `json:"mcp"`
	}
	_ = doc.Decode(&top)
	found := false
	for _, pointer := range []string{"/mcpServers", "/servers", "/mcp/servers"} {
		members, ok := doc.Members(pointer)
		found = found || ok
		for _, m := range members {
			s := Server{ID: m.Key, File: listFile}
			problems := parse(p.Load, m.Document, slices.Concat(top.Inputs, top.MCP.Inputs), &s)
			p.add(s, m.Problem("", app.Broken, ""), problems)
		}
	}
	if !found {
		p.Report(doc.Problem("", app.Broken, `expected an object of servers by name, under "mcpServers" or "servers"`))
	}
}

// add takes s, or its last good version. at is the place of s, for further problems.
func (p *pass) add(s Server, at app.Problem, problems []app.Problem) {
	for _, problem := range problems {
		if !slices.Contains(p.Problems, problem) {
			p.Report(problem)
		}
	}
	if at.Message = p.objection(s); at.Message != "" {
		p.Report(at)
		return
	}
	p.owners[process.Fold(process.Segment(s.ID))] = s.File
	if p.isSelf(s) {
		s.Disabled, at.Severity, at.Message = true, app.Warning, s.ID+" is this gateway itself, so it is left out"
		p.Report(at)
	}
	if problem, ok := app.First(problems, app.Unsupported); ok {
		s = Server{ID: s.ID, File: s.File, Refusal: problem.Refusal()}
	} else if problem, ok := app.First(problems, app.Broken); ok {
		i := slices.IndexFunc(p.last, func(old Server) bool { return old.ID == s.ID })
		// Deleting a secret must end its use, even in a last good version.
		if i >= 0 && !slices.ContainsFunc(p.last[i].vaultNames, p.deleted) {
			s = p.last[i]
		} else {
			s = Server{ID: s.ID, File: s.File, Refusal: problem.Refusal()}
		}
	}
	p.Note(s.File, s.ID, s.Disabled, s.Upstream)
	p.servers = append(p.servers, s)
}

func (p *pass) deleted(secret string) bool {
	_, err := p.Vault.Read(secret)
	return process.CodeOf(err) == process.NotFound
}

// objection says why s cannot have its id, if it cannot.
func (p *pass) objection(s Server) string {
	if file, taken := p.owners[process.Fold(process.Segment(s.ID))]; taken {
		return fmt.Sprintf("the MCP server %s collides with one in %s: rename one of them", s.ID, file)
	}
	// A process server may add resources and prompts to its own script's tools.
	if other, taken := p.Registry.Server(s.ID); taken && (s.Transport != Process || other != s.ID) {
		return fmt.Sprintf("the MCP server %s collides with the tools of the script %s: rename one of them", s.ID, other)
	}
	switch {
	case s.ID == "" || len(s.ID) > maxIDBytes || strings.Contains(s.ID, "*") || strings.ContainsFunc(s.ID, unicode.IsControl):
		return fmt.Sprintf("a server's name must have 1 to %d bytes, and no * or control character", maxIDBytes)
	case len(p.servers) >= maxServers:
		return fmt.Sprintf("%s is over the limit of %d MCP servers", s.ID, maxServers)
	}
	return ""
}

// isSelf finds the entry by which a desktop client reached this gateway, whose
// tools would otherwise be listed through themselves without end.
func (p *pass) isSelf(s Server) bool {
	if s.Transport == Stdio {
		dir := s.Dir
		if i := slices.Index(s.Argv[:len(s.Argv)-1], "--dir"); i >= 0 {
			dir = proctree.Within(dir, s.Argv[i+1])
		}
		bridge := filepath.Base(s.Argv[0]) == "yaogate" && slices.Contains(s.Argv, "mcp") && slices.Contains(s.Argv, "stdio")
		return bridge && s.Env["YAO_GRPC_ADDR"] == "" && filepath.Clean(dir) == p.Dir
	}
	u, err := url.Parse(s.URL)
	_, port, _ := net.SplitHostPort(p.httpAddr)
	return err == nil && u.Path == "/mcp" && u.Port() == port && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}
