package vm

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"
)

// sprintf is __sprintf(format, ...values).
func (c *call) sprintf(in goja.FunctionCall) goja.Value {
	var values []any
	for _, v := range in.Arguments[1:] {
		values = append(values, operand{v})
	}
	return c.vm.ToValue(fmt.Sprintf(in.Argument(0).String(), values...))
}

// An operand takes the type that its verb wants, since scripts have one kind of number.
type operand struct{ goja.Value }

func (o operand) Format(f fmt.State, verb rune) {
	var v any
	switch number := goja.IsNumber(o.Value); {
	case number && strings.ContainsRune("eEfFgG", verb):
		v = o.ToFloat()
	case number && strings.ContainsRune("bcdoOxXU", verb) && o.ToFloat() == float64(o.ToInteger()):
		v = o.ToInteger()
	case strings.ContainsRune("qxX", verb):
		v = o.String()
	default:
		v, verb = o.String(), 's'
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), v)
}
