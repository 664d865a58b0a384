//go:build !race

package scripts

const memoryFactor = 1
