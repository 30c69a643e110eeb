//go:build unix

package external

import (
	"os"
	"os/exec"
	"syscall"
)

// ownGroup makes the command lead a process group, which its children join.
func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// killGroup kills whatever is left of the group that a process led.
func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
