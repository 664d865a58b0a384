package server

import "context"

func (s *Server) openOutbound(context.Context) error { return nil }
