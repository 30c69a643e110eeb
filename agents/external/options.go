package external

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pacman/batch"
)

const maxTimeout, usualStartTimeout = 7 * 24 * 60 * 60, 120

// Options say what to run, and what to tell it.
type Options struct {
	Command Command `yaml:"command" json:"command"`
	// Script and Data, if set, name files or folders that follow the command as arguments,
	// such as a policy's code and its weights. An experiment finds them relative
	// to its config and keeps copies with its results.
	Script string `yaml:"script" json:"script"`
	Data   string `yaml:"data" json:"data"`
	// Main, if set, says that Script is a folder, and names the file in it that takes its place as the argument.
	Main string `yaml:"main" json:"main,omitempty"`
	// Observation, if set, adds each observation as a tensor of that layout.
	Observation batch.Layout `yaml:"observation" json:"observation"`
	// Timeout is the seconds after which a program that has not replied counts as hung.
	Timeout float64 `yaml:"timeout" json:"timeout"`
	// StartTimeout takes its place until a new program is ready. 0 means 120, or Timeout if that is more.
	StartTimeout float64 `yaml:"start_timeout" json:"start_timeout,omitempty"`
	// ShowStderr passes on the program's standard error. Otherwise only its end
	// is shown, and only after a fault.
	ShowStderr bool `yaml:"show_stderr" json:"show_stderr"`
}

// DefaultOptions returns options that lack only the command.
func DefaultOptions() Options { return Options{Timeout: 60} }

// Command is a program and its arguments. No shell runs it. In a config it is
// a list of words, or one line.
type Command []string

// UnmarshalYAML reads a list, or splits a line into words, minding quotes as a shell does.
func (c *Command) UnmarshalYAML(read func(any) error) (err error) {
	var line string
	if read(&line) != nil {
		return read((*[]string)(c))
	}
	*c, err = shellquote.Split(line)
	return err
}

func (o *Options) validate() error {
	if len(o.Command) == 0 || o.Command[0] == "" {
		return errors.New("command is missing: say what to run, as in `params: {command: python3, script: policy.py}`")
	}
	return cmp.Or(
		check.Range("timeout", o.Timeout, 0.001, maxTimeout), check.Range("start_timeout", o.StartTimeout, 0, maxTimeout),
		cmp.Or(o.Observation, batch.Vector).Validate(), o.checkMain(),
	)
}

func (o *Options) checkMain() error {
	if o.Main == "" {
		return nil
	}
	if info, err := os.Stat(filepath.Join(o.Script, o.Main)); o.Script == "" || !filepath.IsLocal(o.Main) || err != nil || info.IsDir() {
		return fmt.Errorf("main is %q, but must be a file in the folder that script names, as in `{script: bot, main: agent.py}`", o.Main)
	}
	return nil
}

func (o *Options) moveLimit() timeLimit { return timeLimit{"timeout", o.Timeout} }

func (o *Options) startLimit() timeLimit {
	return timeLimit{"start_timeout", cmp.Or(o.StartTimeout, max(o.Timeout, usualStartTimeout))}
}

func (o *Options) arguments() []string {
	script := o.Script
	if o.Main != "" {
		script = filepath.Join(script, o.Main)
	}
	files := slices.DeleteFunc([]string{script, o.Data}, func(file string) bool { return file == "" })
	return slices.Concat(o.Command, files)
}

// Warning says if an experiment cannot see edits to the program's code.
func (o *Options) Warning() string {
	const effect = "so after an edit its old trials are kept: name its code as `script:`"
	for _, argument := range o.Command[min(1, len(o.Command)):] {
		if info, err := os.Stat(argument); err == nil && info.Mode().IsRegular() {
			return fmt.Sprintf("%s in `command` is not tracked, %s", argument, effect)
		}
	}
	if o.Script == "" {
		return "what `command` runs is not tracked, " + effect
	}
	return ""
}
