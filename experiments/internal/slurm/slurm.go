// Package slurm submits an experiment's shards as Slurm job arrays, with a merge
// job that waits for them. It needs sbatch, and a results folder that all nodes share.
package slurm

import (
	"bytes"
	"context"
	"fmt"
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

// Files in a submission's folder.
const (
	outputFile  = "ranking.txt"
	programFile = "program"
	// mergedFile marks a merge that succeeded. sbatch --wait cannot tell: it exits with 0 if the job is cancelled while pending.
	mergedFile = "merged"
)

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
	q := queue{job: job, logs: s.Logs}
	defer func() {
		if !q.mayHoldJobs {
			_ = os.RemoveAll(s.Logs)
		}
	}()
	if err := job.writeScripts(s.Logs); err != nil {
		return s, err
	}
	// "afterany", because the merge must also write failed trials down and name missing ones.
	var after []string
	for _, shards := range job.Rounds {
		id, err := q.sbatch(ctx, "shard", "%A_%a", append(after, "--array="+ranges(shards)))
		if err != nil {
			return s, err
		}
		s.Arrays, after = append(s.Arrays, id), []string{"--dependency=afterany:" + id}
	}
	if job.Wait {
		after = append(after, "--wait")
	}
	s.Merge, err = q.sbatch(ctx, "merge", "%j", after)
	if !job.Wait || s.Merge == "" || ctx.Err() != nil {
		return s, err
	}
	output, _ := os.ReadFile(filepath.Join(s.Logs, outputFile)) // a cancelled merge leaves none
	s.Output = string(output)
	if _, notMerged := os.Stat(filepath.Join(s.Logs, mergedFile)); err != nil || notMerged != nil {
		return s, fmt.Errorf("the merge job failed or was cancelled: see the logs in %s", s.Logs)
	}
	return s, nil
}

func checkOptions(options []string) error {
	for _, option := range options {
		name, _, _ := strings.Cut(option, "=")
		means := func(long string) bool { return len(name) > len("--a") && strings.HasPrefix(long, name) } // sbatch accepts abbreviations
		switch {
		case !strings.HasPrefix(option, "-") || option == "--":
			return fmt.Errorf("%q is not an option of sbatch: write each as one word, as in --time=2:00:00", option)
		case means("--array") || strings.HasPrefix(name, "-a") || means("--wrap"):
			return fmt.Errorf("the sbatch option %q would replace the experiment's own jobs", option)
		case means("--quiet") || strings.HasPrefix(name, "-Q"):
			return fmt.Errorf("the sbatch option %q would hide the numbers of the jobs, which the merge must wait for", option)
		}
	}
	return nil
}

// queue submits the scripts of one submission.
type queue struct {
	job  Job
	logs string
	// cluster is where the first job went, if the user named any. A job can wait only for those of its own cluster.
	cluster string
	// mayHoldJobs says that a job may have been queued, and so needs the scripts and the program.
	mayHoldJobs bool
}

// sbatch submits a script and returns the job's number. The user's options come
// after the defaults, which they may replace, and before the essentials.
func (q *queue) sbatch(ctx context.Context, script, logName string, essentials []string) (string, error) {
	args := []string{
		"--job-name=" + escape.FileName(q.job.Name) + "-" + script,
		"--output=" + filepath.Join(strings.ReplaceAll(q.logs, "%", "%%"), script+"-"+logName+".log"),
	}
	args = append(append(args, q.job.Options...), essentials...)
	if q.cluster != "" {
		args = append(args, "--clusters="+q.cluster)
	}
	cmd := exec.CommandContext(ctx, "sbatch", append(args, "--parsable", filepath.Join(q.logs, script+".sh"))...)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n") // sites may print a banner first
	id, cluster, _ := strings.Cut(lines[len(lines)-1], ";")
	said := strings.TrimSpace(complaint.String() + string(out))
	switch _, notNumber := strconv.Atoi(id); {
	case notNumber == nil:
		q.mayHoldJobs, q.cluster = true, cluster
		return id, err
	case err == nil || ctx.Err() != nil:
		q.mayHoldJobs = true
		return "", fmt.Errorf("sbatch gave no number for the %s job, so nothing more was submitted; see squeue for whether it is queued: %s", script, said)
	}
	return "", fmt.Errorf("sbatch submitted no %s job: %s", script, said)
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
