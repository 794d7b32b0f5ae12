package convert

import (
	"os/exec"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

// startTree starts a command with no console window, and returns a function that kills it and its descendants.
func startTree(command *exec.Cmd) (kill func(), err error) {
	hidden := &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	command.SysProcAttr = hidden
	if err := command.Start(); err != nil {
		return nil, err
	}
	// While this handle is open, Windows gives the ID to no other process.
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(command.Process.Pid))
	if err != nil {
		return func() { _ = command.Process.Kill() }, nil
	}
	kill = func() {
		defer func() { _ = windows.CloseHandle(handle) }()
		taskkill := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid))
		taskkill.SysProcAttr = hidden
		if taskkill.Run() != nil {
			_ = command.Process.Kill() // It fails if the tool has ended.
		}
	}
	return kill, nil
}
