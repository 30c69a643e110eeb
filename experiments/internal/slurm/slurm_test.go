//go:build unix

package slurm

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeSbatch puts a script in sbatch's place, and returns the file to which it adds a line of arguments at each call.
func fakeSbatch(t *testing.T, answer string) string {
	dir := t.TempDir()
	calls := filepath.Join(dir, "calls")
	script := "#!/bin/sh\necho \"$*\" >>" + quote(calls) + "\nn=$(($(wc -l <" + quote(calls) + ")))\n" + answer
	require.NoError(t, os.WriteFile(filepath.Join(dir, "sbatch"), []byte(script), 0o777))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return calls
}

func TestEachJobWaitsForTheOneBefore(t *testing.T) {
	calls := fakeSbatch(t, `echo "Welcome"; echo "4$n;cluster"`)
	const awkward = "it's $HOME `x`\n#SBATCH"
	s, err := Submit(t.Context(), Job{
		Name: awkward, Folder: t.TempDir(), Shards: 8, Rounds: [][]int{{1, 2, 3, 5, 7, 8}, {4}},
		ShardArgs: []string{"run", awkward}, MergeArgs: []string{"merge"}, Options: []string{"--time=5"},
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"41", "42"}, s.Arrays)
	assert.Equal(t, "43", s.Merge)

	text, err := os.ReadFile(calls)
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	require.Len(t, lines, 3)
	assert.Regexp(t, `^--job-name=[a-z0-9-]+ .* --time=5 --array=1-3,5,7-8 --parsable .*shard.sh$`, lines[0])
	assert.Contains(t, lines[1], "--time=5 --dependency=afterany:41 --array=4 --clusters=cluster ")
	assert.Regexp(t, `--time=5 --dependency=afterany:42 --clusters=cluster --parsable .*merge.sh$`, lines[2])

	program := filepath.Join(s.Logs, "program")
	require.NoError(t, os.WriteFile(program, []byte("#!/bin/sh\nprintf '%s|' \"$@\" $GOMAXPROCS"), 0o777))
	task := exec.Command("sh", filepath.Join(s.Logs, "shard.sh"))
	task.Env = append(os.Environ(), "SLURM_ARRAY_TASK_ID=5", "SLURM_CPUS_ON_NODE=3")
	out, err := task.Output()
	require.NoError(t, err)
	assert.Equal(t, "run|"+awkward+"|5/8|3|", string(out))

	require.NoError(t, exec.Command("sh", filepath.Join(s.Logs, "merge.sh")).Run())
	assert.NoFileExists(t, program)
	for _, requeued := range []string{"shard.sh", "merge.sh"} {
		out, err = exec.Command("sh", filepath.Join(s.Logs, requeued)).Output()
		assert.NoError(t, err)
		assert.Contains(t, string(out), "merged already")
	}
	ranking, _ := os.ReadFile(filepath.Join(s.Logs, outputFile))
	assert.Contains(t, string(ranking), "merge|")
}

func TestAFailedMergeLeavesTheProgramForRequeuedTasks(t *testing.T) {
	fakeSbatch(t, "echo 7")
	s, err := Submit(t.Context(), Job{Folder: t.TempDir()})
	require.NoError(t, err)
	program := filepath.Join(s.Logs, programFile)
	require.NoError(t, os.WriteFile(program, []byte("#!/bin/sh\nexit 1"), 0o777))
	assert.Error(t, exec.Command("sh", filepath.Join(s.Logs, "merge.sh")).Run())
	assert.FileExists(t, program)
}

func TestAJobWithoutANumberKeepsItsProgram(t *testing.T) {
	fakeSbatch(t, "exit 0")
	s, err := Submit(t.Context(), Job{Folder: t.TempDir(), Rounds: [][]int{{1}}})
	assert.ErrorContains(t, err, "gave no number")
	assert.FileExists(t, filepath.Join(s.Logs, programFile))
}

func TestRefusalsNameTheirCause(t *testing.T) {
	fakeSbatch(t, "echo 'invalid partition' >&2; exit 1")
	folder := t.TempDir()
	for option, want := range map[string]string{
		"-pnone": "invalid partition", "--qos=low": "invalid partition", "short": "not an option",
		"--array=1": "would replace", "--arr=1": "would replace", "--quiet": "would hide", "--qui": "would hide", "-Q": "would hide",
	} {
		_, err := Submit(t.Context(), Job{Folder: folder, Options: []string{option}})
		assert.ErrorContains(t, err, want)
	}
	assert.NoDirExists(t, filepath.Join(folder, "slurm", "1"))

	t.Setenv("PATH", "")
	_, err := Submit(t.Context(), Job{Folder: folder})
	assert.ErrorContains(t, err, "cannot submit to Slurm")
}

func TestWaitingSucceedsOnlyIfTheMergeDid(t *testing.T) {
	const runMerge = `for script; do :; done; echo 'echo ranked' >"${script%/*}/program"; sh "$script"; `
	for answer, merged := range map[string]bool{
		"echo 7; exit 1":    false,
		"echo 7":            false, // cancelled while pending
		runMerge + "echo 7": true,
	} {
		fakeSbatch(t, answer)
		s, err := Submit(t.Context(), Job{Folder: t.TempDir(), Wait: true})
		if merged {
			assert.NoError(t, err)
			assert.Equal(t, "ranked\n", s.Output)
		} else {
			assert.ErrorContains(t, err, "the merge job failed or was cancelled")
		}
	}
}
