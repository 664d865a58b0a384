package server

import "context"

func (s *Server) openProfiles(context.Context) error { return nil }
