package server

import "context"

func (s *Server) openAudit(context.Context) error { return nil }
