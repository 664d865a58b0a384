//go:build !linux

package supervisor

import "syscall"

// Only Linux lets a process adopt orphans. Elsewhere the tree is the process group.
func adoptOrphans(*syscall.SysProcAttr) {}

func childPids() []int { return nil }
