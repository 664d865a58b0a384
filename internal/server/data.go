package server

import "context"

func (s *Server) openData(context.Context) error { return nil }
