//go:build !unix

package external

import (
	"os"
	"os/exec"
)

// Without process groups, only the program itself can be ended.

func ownGroup(*exec.Cmd) {}

func killGroup(*os.Process) {}

func guardGroup(*os.Process) (release func()) { return func() {} }
