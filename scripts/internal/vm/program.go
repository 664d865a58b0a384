package vm

import (
	"bytes"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/yaogate/yaogate/scripts/internal/bundle"
)

const (
	// maxWarm bounds the runtimes kept for a script that asks for reuse.
	maxWarm = 16
	// maxPruned bounds the code that is parsed again at each function's first call.
	maxPruned = 512 << 10
)

// A program is a script's code, compiled as calls need it.
type program struct {
	code  string
	whole func() (*goja.Program, error)
	warm  chan *runtime
	// formatsNumbers asks for a mend that is too dear to give every call.
	formatsNumbers bool

	// mu guards the rest. file holds the source map, which all that is compiled shares.
	mu     sync.Mutex
	file   *file.File
	pruned map[uint32]*goja.Program // nil for a member that needs the whole
}

func newProgram(code []byte) *program {
	p := &program{
		code: text(code), warm: make(chan *runtime, maxWarm), pruned: map[uint32]*goja.Program{},
		formatsNumbers: bytes.Contains(code, []byte(".toLocaleString(")),
	}
	p.whole = sync.OnceValues(func() (*goja.Program, error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		tree, err := p.parse()
		if err != nil {
			return nil, err
		}
		return goja.CompileAST(tree, false)
	})
	return p
}

func (p *program) parse() (tree *ast.Program, err error) {
	if p.file == nil {
		if tree, err = goja.Parse("", p.code); err == nil {
			p.file = tree.File
		}
	} else if tree, err = goja.Parse("", p.code, noSourceMaps...); err == nil {
		tree.File = p.file
	}
	return tree, err
}

// only returns a program whose value is one member, or nil if there is none.
// It leaves any error for the whole program to report.
func (p *program) only(member uint32, isGlobal func(name string) bool) *goja.Program {
	if len(p.code) > maxPruned {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	compiled, tried := p.pruned[member]
	if !tried {
		if tree, err := p.parse(); err == nil && bundle.Prune(tree, int(member), isGlobal) {
			compiled, _ = goja.CompileAST(tree, false)
		}
		p.pruned[member] = compiled
	}
	return compiled
}
