//go:build unix && !linux

package convert

import "syscall"

// endWithParent does nothing, since only Linux offers it.
func endWithParent(*syscall.SysProcAttr) {}
