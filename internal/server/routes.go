package server

import "context"

func (s *Server) openRoutes(context.Context) error { return nil }
