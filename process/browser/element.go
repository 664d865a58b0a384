package browser

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/inpage"
)

const maxSelectorBytes = 4096

var refPattern = regexp.MustCompile(`^e[0-9]{1,18}$`)

// elementInput is embedded in an input that names an element.
type elementInput struct {
	Ref      string `json:"ref,omitzero" jsonschema:"from the snapshot, such as e12"`
	Selector string `json:"selector,omitzero" jsonschema:"CSS, instead of ref"`
}

func (in elementInput) optional() (q inpage.Query, err error) {
	switch {
	case in.Ref != "" && in.Selector != "":
		err = process.Errorf(process.InvalidArgument, "give ref or selector, not both")
	case in.Ref != "" && !refPattern.MatchString(in.Ref):
		err = process.Errorf(process.InvalidArgument, "ref must be one of a snapshot's, such as e12, without brackets: CSS goes in selector")
	case len(in.Selector) > maxSelectorBytes:
		err = process.Errorf(process.InvalidArgument, "selector is over %d bytes: use a ref from browser.Observe", maxSelectorBytes)
	}
	return inpage.Query{Selector: in.Selector, Ref: in.Ref}, err
}

func (in elementInput) given() bool { return in != elementInput{} }

func (in elementInput) required() (inpage.Query, error) {
	if !in.given() {
		return inpage.Query{}, process.Errorf(process.InvalidArgument, "name the element: give a ref from browser.Observe, or a CSS selector")
	}
	return in.optional()
}

// explain words a problem with the element, and leaves any other error as it is.
func (in elementInput) explain(err error) error {
	problem, ok := errors.AsType[*inpage.Problem](err)
	switch {
	case !ok:
		return err
	case in.Ref != "":
		return problem.Coded("ref " + in.Ref)
	case in.Selector != "":
		return problem.Coded(fmt.Sprintf("selector %q", in.Selector))
	}
	return problem.Coded("the text")
}

// ready waits until the element meets need.
func (in elementInput) ready(ctx context.Context, t *tab, need inpage.Need) (*inpage.Element, error) {
	q, err := in.required()
	if err != nil {
		return nil, err
	}
	return t.inPage().Ready(ctx, q, need)
}
