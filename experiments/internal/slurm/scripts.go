package slurm

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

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
	program, merged := filepath.Join(logs, programFile), quote(filepath.Join(logs, mergedFile))
	// The program stays until a merge succeeds. A job that is requeued after that has nothing to do.
	start := fmt.Sprintf("#!/bin/sh\nif [ -e %s ]; then echo 'the results are merged already'; exit 0; fi\n", merged) +
		fmt.Sprintf("cd %s || exit 1\nexport GOMAXPROCS=\"${SLURM_CPUS_ON_NODE:-1}\"\n", quote(here))
	shard := fmt.Sprintf("exec %s %s \"$SLURM_ARRAY_TASK_ID/%d\"\n", quote(program), quote(job.ShardArgs...), job.Shards)
	merge := fmt.Sprintf("%[1]s %[2]s >%[3]s || exit\n: >%[4]s\nrm -f %[1]s\n",
		quote(program), quote(job.MergeArgs...), quote(filepath.Join(logs, outputFile)), merged)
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
