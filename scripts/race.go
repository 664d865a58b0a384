//go:build race

package scripts

// memoryFactor makes room for the race detector's shadow memory.
const memoryFactor = 4
