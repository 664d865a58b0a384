package sandbox

import (
	"testing"

	"github.com/yaogate/yaogate/internal/app"
)

func TestEgressFollowsTheOperator(t *testing.T) {
	var rules app.SandboxRules
	m, own := &Manager{cfg: Config{Rules: func() app.SandboxRules { return rules }}}, []string{"a.example"}
	user, admin := m.egress(setup{Egress: own}), m.egress(setup{Egress: own, ByAdmin: true})
	for _, tt := range []struct {
		operator    []string
		user, admin bool
	}{{[]string{"*"}, true, true}, {[]string{}, false, false}, {nil, false, true}} {
		rules.Egress = tt.operator
		if user("a.example", 443) != tt.user || admin("a.example", 443) != tt.admin || admin("b.example", 443) {
			t.Errorf("want %+v, and never an unlisted host", tt)
		}
	}
}
