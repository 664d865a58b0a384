package console_test

import (
	"testing"

	"github.com/yaogate/yaogate/internal/console/consoletest"
)

func TestMain(m *testing.M) { consoletest.Main(m) }
