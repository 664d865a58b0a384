package server

import "github.com/yaogate/yaogate/internal/statedir"

// Find is statedir.Find, as the benchmarks call it.
var Find = statedir.Find
