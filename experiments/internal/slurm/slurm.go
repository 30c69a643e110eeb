// Package slurm submits an experiment's shards as Slurm job arrays, with a merge
// job that waits for them. It needs sbatch, and a results folder that all nodes share.
package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

// Job is the work to submit. Every job runs a copy of the calling program, in
// the current directory, so the program may be rebuilt or deleted meanwhile.
type Job struct {
	Name string
	// Folder is the results folder. Scripts and logs go into a new folder under its slurm/.
	Folder string
	// Shards is the N of "I/N". Rounds has the values of I for each array, as
	// the results folder's Backlog gives them. An array waits for the one before it.
	Shards int
	Rounds [][]int
	// ShardArgs, and then "I/N", are the arguments with which the program plays a shard.
	ShardArgs []string
	// MergeArgs are those with which it writes the results.
	MergeArgs []string
	// Options go to each call of sbatch, such as "--time=2:00:00".
	Options []string
	// Wait makes Submit return only when the merge has ended. If that fails, so does Submit.
	Wait bool
}

// Submission says what was submitted.
type Submission struct {
	// Arrays and Merge are Slurm's job numbers.
	Arrays []string
	Merge  string
	// Logs is the folder with the scripts and what they print.
	Logs string
	// Output is what a merge that was waited for wrote to standard output.
	Output string
}

const outputFile = "ranking.txt"

// Submit hands the job to Slurm. After an error, the submission has the jobs that did get through.
func Submit(ctx context.Context, job Job) (s Submission, err error) {
	if err := checkOptions(job.Options); err != nil {
		return s, err
	}
	if _, err := exec.LookPath("sbatch"); err != nil {
		return s, fmt.Errorf("this machine cannot submit to Slurm: %w", err)
	}
	if s.Logs, err = newLogFolder(job.Folder); err != nil {
		return s, err
	}
	defer func() {
		if s.Arrays == nil && s.Merge == "" {
			_ = os.RemoveAll(s.Logs)
		}
	}()
	if err := job.writeScripts(s.Logs); err != nil {
		return s, err
	}
	// "afterany", because the merge must also write failed trials down and name missing ones.
	var after []string
	for _, shards := range job.Rounds {
		id, err := job.sbatch(ctx, s.Logs, "shard", "%A_%a", append(after, "--array="+ranges(shards)))
		if err != nil {
			return s, err
		}
		s.Arrays, after = append(s.Arrays, id), []string{"--dependency=afterany:" + id}
	}
	if job.Wait {
		after = append(after, "--wait")
	}
	s.Merge, err = job.sbatch(ctx, s.Logs, "merge", "%j", after)
	if !job.Wait || s.Merge == "" || ctx.Err() != nil {
		return s, err
	}
	output, _ := os.ReadFile(filepath.Join(s.Logs, outputFile)) // a cancelled merge leaves none
	if s.Output = string(output); err != nil {
		return s, fmt.Errorf("the merge job failed: see the logs in %s", s.Logs)
	}
	return s, nil
}

func checkOptions(options []string) error {
	for _, option := range options {
		name, _, _ := strings.Cut(option, "=")
		switch {
		case !strings.HasPrefix(option, "-") || option == "--":
			return fmt.Errorf("%q is not an option of sbatch: write each as one word, as in --time=2:00:00", option)
		case name == "--array" || strings.HasPrefix(name, "-a") || name == "--wrap":
			return fmt.Errorf("the sbatch option %q would replace the experiment's own jobs", option)
		}
	}
	return nil
}

// sbatch submits a script and returns the job's number. The user's options come
// after the defaults, which they may replace, and before the essentials.
func (job Job) sbatch(ctx context.Context, logs, script, logName string, essentials []string) (string, error) {
	args := []string{
		"--job-name=" + escape.FileName(job.Name) + "-" + script,
		"--output=" + filepath.Join(strings.ReplaceAll(logs, "%", "%%"), script+"-"+logName+".log"),
	}
	args = append(append(args, job.Options...), essentials...)
	cmd := exec.CommandContext(ctx, "sbatch", append(args, "--parsable", filepath.Join(logs, script+".sh"))...)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n") // sites may print a banner first
	id, _, _ := strings.Cut(lines[len(lines)-1], ";")
	if _, notNumber := strconv.Atoi(id); notNumber != nil {
		return "", fmt.Errorf("sbatch submitted no %s job: %s", script, strings.TrimSpace(complaint.String()+string(out)))
	}
	return id, err
}

// ranges writes ascending numbers as in "1-3,7".
func ranges(numbers []int) string {
	var parts []string
	for start, i := 0, 0; i < len(numbers); i++ {
		if i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			continue
		}
		part := strconv.Itoa(numbers[start])
		if i > start {
			part += "-" + strconv.Itoa(numbers[i])
		}
		parts, start = append(parts, part), i+1
	}
	return strings.Join(parts, ",")
}

func newLogFolder(results string) (string, error) {
	parent, err := filepath.Abs(filepath.Join(results, "slurm"))
	if err != nil {
		return "", err
	}
	if strings.Contains(parent, `\`) {
		return "", fmt.Errorf("the path %s has a backslash, which Slurm drops from the names of logs", parent)
	}
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		logs := filepath.Join(parent, strconv.Itoa(n))
		if err := os.Mkdir(logs, 0o777); !errors.Is(err, os.ErrExist) {
			return logs, err
		}
	}
}

func (job Job) writeScripts(logs string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	program := filepath.Join(logs, "program")
	start := fmt.Sprintf("#!/bin/sh\ncd %s || exit 1\nexport GOMAXPROCS=\"${SLURM_CPUS_ON_NODE:-1}\"\n", quote(here))
	shard := fmt.Sprintf("exec %s %s \"$SLURM_ARRAY_TASK_ID/%d\"\n", quote(program), quote(job.ShardArgs...), job.Shards)
	merge := fmt.Sprintf("%[1]s %[2]s >%[3]s\nstatus=$?\nrm -f %[1]s\nexit $status\n",
		quote(program), quote(job.MergeArgs...), quote(filepath.Join(logs, outputFile)))
	return errors.Join(
		copyProgram(program),
		os.WriteFile(filepath.Join(logs, "shard.sh"), []byte(start+shard), 0o666),
		os.WriteFile(filepath.Join(logs, "merge.sh"), []byte(start+merge), 0o666),
	)
}

// quote makes each word literal for the shell.
func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

func copyProgram(target string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	source, err := os.Open(program)
	if err != nil {
		return err
	}
	defer source.Close()
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	return errors.Join(err, file.Close())
}
