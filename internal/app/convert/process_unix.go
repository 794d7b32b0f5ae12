//go:build unix

package convert

import (
	"os/exec"
	"syscall"
)

// startTree starts a command in a process group of its own, and returns a function that kills the group.
func startTree(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endWithParent(command.SysProcAttr)
	if err := command.Start(); err != nil {
		return nil, err
	}
	kill = func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // It fails if they have all ended.
	}
	return kill, nil
}
