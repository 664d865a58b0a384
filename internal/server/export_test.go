package server

import "log/slog"

// NewSite returns the HTTP server of a port.
var NewSite = (&Server{log: slog.New(slog.DiscardHandler)}).newSite

// ServeInside answers on a sandbox's ports.
var ServeInside = (*Server).serveInside
