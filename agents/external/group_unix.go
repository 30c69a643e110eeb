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

// guardGroup has the leader's group killed when this process ends, even by
// SIGKILL. A shell joins the group and waits for the end of a pipe that only
// this process holds. Call release once the group is dead.
func guardGroup(leader *os.Process) (release func()) {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Pid}
	pipe, err := guard.StdinPipe()
	if err != nil || guard.Start() != nil {
		return func() {} // without a shell, the program is left to notice that its input has ended
	}
	return func() {
		_ = pipe.Close()
		_ = guard.Wait()
	}
}
