package browser

import (
	"context"

	"github.com/yaogate/yaogate/process"
)

// pageTab is what snapshots keep for each tab.
type pageTab struct{}

// A view is how the page looks after an action. It is embedded beside final_url, status_code, title and tab_id.
type view struct {
	Dialog *dialog `json:"dialog,omitzero"`
}

// view succeeds while a dialog is open, and takes overtime.
func (t *tab) view(context.Context) (view, error) { return view{t.openDialog()}, nil }

func (sv *Service) registerPage(*process.Registry) error { return nil }
