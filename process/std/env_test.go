package std_test

import (
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestEnvHidesGatewayTokens(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Env: []string{"A=ygt_abc", "B=Bearer ygt_abc", "C=xygt_abc"}})
	if got := srv.MustRun(t, "utils.env.GetMany", `["A","B","C"]`); got != `{"A":"","B":"","C":"xygt_abc"}` {
		t.Errorf("got %s", got)
	}
}
