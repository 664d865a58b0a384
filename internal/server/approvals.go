package server

import "context"

func (s *Server) openApprovals(context.Context) error { return nil }
