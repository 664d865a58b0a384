package server

import "context"

func (s *Server) openUtilities(context.Context) error { return nil }
