package convert

import "syscall"

// endWithParent has the tool killed if Squall itself is.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
