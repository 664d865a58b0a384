package bundle

import (
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// maxKept bounds the nodes of syntax that each member may hold a copy of.
const maxKept = 10_000

// Prune cuts the parsed Code of a Program down to what one member needs, since every
// call runs the top level anew and pays for each function there. It drops only
// statements that have no effect and that nothing left can name. The program's
// value is then that member. If it reports false, tree is unchanged. isGlobal tells
// the names that a runtime starts with.
func Prune(tree *ast.Program, member int, isGlobal func(name string) bool) bool {
	body, variables, members := topLevel(tree)
	if members == nil || member >= len(members.Value) {
		return false
	}
	p := pruner{parts: map[string][]*part{}, reached: map[string]bool{}}
	parts := p.divide((*body)[:len(*body)-1])
	classic := body == &tree.Body
	for _, part := range parts {
		// A classic script replaces a global also for our own code, which is not scanned.
		if part.owner == "" || classic && isGlobal(part.owner) {
			p.keep(part)
		}
	}
	// Calling a function does not read its .tool, unless it has a way to itself.
	if id, ok := members.Value[member].(*ast.Identifier); ok {
		for _, part := range p.parts[id.Name.String()] {
			if f, ok := part.uses.(*ast.FunctionLiteral); ok && f.Name != nil {
				p.reach(id.Name.String())
			} else if !part.describes {
				p.keep(part)
			}
		}
	} else {
		p.scan(reflect.ValueOf(members.Value[member]))
	}
	for i := 0; i < len(p.kept); i++ {
		p.scan(reflect.ValueOf(p.kept[i].uses))
	}
	escapes := lookups
	if classic {
		escapes = slices.Concat(lookups, globalLookups)
	}
	if p.nodes > maxKept || slices.ContainsFunc(escapes, func(name string) bool { return p.reached[name] }) {
		return false
	}

	kept, dropped := []ast.Statement{}, map[*ast.Binding]bool{}
	for _, part := range parts {
		if part.kept {
			kept = append(kept, part.statement)
		} else if v, ok := part.statement.(*ast.VariableStatement); ok {
			dropped[v.List[0]] = true
		}
	}
	*body = slices.Concat(kept, (*body)[len(*body)-1:])
	*variables = slices.DeleteFunc(*variables, func(d *ast.VariableDeclaration) bool { return len(d.List) == 1 && dropped[d.List[0]] })
	switch last := (*body)[len(*body)-1].(type) {
	case *ast.ExpressionStatement:
		last.Expression = members.Value[member]
	case *ast.ReturnStatement:
		last.Argument = members.Value[member]
	}
	return true
}

var (
	// lookups are the words with which code can reach a name that it does not spell.
	lookups = []string{"eval", "callee"}
	// globalLookups do so in a classic script, whose names are global.
	globalLookups = []string{"this", "globalThis", "Function", "constructor", "Eval"}
)

// topLevel finds a file's own statements, the last of which lists its members.
func topLevel(tree *ast.Program) (body *[]ast.Statement, variables *[]*ast.VariableDeclaration, members *ast.ArrayLiteral) {
	last, ok := tree.Body[len(tree.Body)-1].(*ast.ExpressionStatement)
	if !ok {
		return nil, nil, nil
	}
	switch e := last.Expression.(type) {
	case *ast.ArrayLiteral:
		return &tree.Body, &tree.DeclarationList, e
	case *ast.CallExpression:
		if module, ok := e.Callee.(*ast.FunctionLiteral); ok {
			if end, ok := module.Body.List[len(module.Body.List)-1].(*ast.ReturnStatement); ok {
				members, _ = end.Argument.(*ast.ArrayLiteral)
			}
			return &module.Body.List, &module.DeclarationList, members
		}
	}
	return nil, nil, nil
}

// A part is a top-level statement. One with an owner does nothing but define that name.
type part struct {
	statement ast.Statement
	owner     string
	// uses is the syntax whose names it needs.
	uses any
	// describes marks an assignment to a function's .tool or .timeout.
	describes bool
	kept      bool
}

type pruner struct {
	parts   map[string][]*part // by owner
	reached map[string]bool
	kept    []*part
	nodes   int
}

func (p *pruner) divide(body []ast.Statement) (parts []*part) {
	prologue := true
	for _, s := range body {
		// A late "use strict" does nothing, but would once all before it had been dropped.
		text := isText(s)
		if prologue = prologue && text; text && !prologue {
			continue
		}
		part := &part{statement: s, uses: s}
		switch s := s.(type) {
		case *ast.FunctionDeclaration:
			part.owner, part.uses = s.Function.Name.Name.String(), []ast.Node{s.Function.ParameterList, s.Function.Body}
		case *ast.VariableStatement:
			p.claimBinding(part, s.List)
		case *ast.LexicalDeclaration:
			p.claimBinding(part, s.List)
		case *ast.ExpressionStatement:
			p.claimDescription(part, s.Expression)
		}
		parts, p.parts[part.owner] = append(parts, part), append(p.parts[part.owner], part)
	}
	return parts
}

func isText(s ast.Statement) bool {
	e, ok := s.(*ast.ExpressionStatement)
	if ok {
		_, ok = e.Expression.(*ast.StringLiteral)
	}
	return ok
}

func (p *pruner) claimBinding(part *part, list []*ast.Binding) {
	if name, ok := list[0].Target.(*ast.Identifier); ok && len(list) == 1 && p.inert(list[0].Initializer) {
		part.owner, part.uses = name.Name.String(), list[0].Initializer
	}
}

func (p *pruner) claimDescription(part *part, e ast.Expression) {
	set, ok := e.(*ast.AssignExpression)
	if !ok || set.Operator != token.ASSIGN || !p.inert(set.Right) {
		return
	}
	if dot, ok := set.Left.(*ast.DotExpression); ok && (dot.Identifier.Name == "tool" || dot.Identifier.Name == "timeout") {
		if name, ok := dot.Left.(*ast.Identifier); ok && p.isFunction(name.Name.String()) {
			part.owner, part.uses, part.describes = name.Name.String(), set.Right, true
		}
	}
}

// isFunction reports whether name has been defined as a function of its own, and never as another's alias.
func (p *pruner) isFunction(name string) bool {
	for _, part := range p.parts[name] {
		switch part.uses.(type) {
		case []ast.Node, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		default:
			if !part.describes {
				return false
			}
		}
	}
	return len(p.parts[name]) > 0
}

// inert reports whether evaluating e can neither fail nor be noticed.
func (p *pruner) inert(e ast.Expression) bool {
	switch e := e.(type) {
	case nil, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.RegExpLiteral,
		*ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
		return true
	case *ast.Identifier:
		return len(p.parts[e.Name.String()]) > 0
	case *ast.TemplateLiteral:
		return e.Tag == nil && len(e.Expressions) == 0
	case *ast.ArrayLiteral:
		return !slices.ContainsFunc(e.Value, func(item ast.Expression) bool { return !p.inert(item) })
	case *ast.ObjectLiteral:
		return !slices.ContainsFunc(e.Value, func(property ast.Property) bool {
			if short, ok := property.(*ast.PropertyShort); ok {
				return !p.inert(&short.Name)
			}
			keyed, ok := property.(*ast.PropertyKeyed)
			return !ok || keyed.Computed || !p.inert(keyed.Value)
		})
	}
	return false
}

func (p *pruner) keep(part *part) {
	if !part.kept {
		part.kept, p.kept = true, append(p.kept, part)
	}
}

func (p *pruner) reach(name string) {
	if !p.reached[name] && name != "" {
		p.reached[name] = true
		for _, part := range p.parts[name] {
			p.keep(part)
		}
	}
}

// scan reaches every word under a node, whatever its role: too many is safe. It goes
// by reflection, so that syntax which goja learns later is not passed over.
func (p *pruner) scan(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		p.scan(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			p.scan(v.Index(i))
		}
	case reflect.Struct:
		switch p.nodes++; v.Type() {
		case reflect.TypeFor[ast.Identifier]():
			p.reach(v.Interface().(ast.Identifier).Name.String())
		case reflect.TypeFor[ast.StringLiteral]():
			p.reach(v.Interface().(ast.StringLiteral).Value.String())
		case reflect.TypeFor[ast.ThisExpression]():
			p.reach("this")
		case reflect.TypeFor[ast.VariableDeclaration](): // a second list of what its function declares
		default:
			for _, field := range v.Fields() {
				p.scan(field)
			}
		}
	default:
	}
}
