package browser

import "github.com/yaogate/yaogate/process"

func (sv *Service) registerFront(*process.Registry) error { return nil }
