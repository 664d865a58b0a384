package server

import "context"

func (s *Server) openWork(context.Context) error { return nil }
