package server

import (
	"context"

	"github.com/yaogate/yaogate/process/code"
)

func (s *Server) openCode(context.Context) error { return code.Register(s.builtins, s.engine) }
