package server

import "context"

func (s *Server) openVault(context.Context) error { return nil }
