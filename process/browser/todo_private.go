package browser

import (
	"context"

	"github.com/yaogate/yaogate/process"
)

type (
	privateService struct{}
	privateSession struct{}
)

// openPrivate runs as the gateway opens.
func (sv *Service) openPrivate(context.Context) error { return nil }

// openPrivate runs once the browser context exists, before its first tab. It may set s.options.ProfileID.
func (s *session) openPrivate(context.Context) error { return nil }

func (sv *Service) registerPrivate(*process.Registry) error { return nil }
