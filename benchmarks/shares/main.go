// Shares prints the library's speeds as shares of a yardstick, which carry over
// between machines better than times do. docs/performance.md has the method.
//
//	go run ./benchmarks/shares
//	go run ./benchmarks/shares -rows in-place,ghosts -rules arcade -rounds 5
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// bench is what the flags chose.
type bench struct {
	rows    []row
	rules   []pacman.Rules
	rounds  int
	round   time.Duration
	wall    bool
	python  *python
	classic *mazes.Maze
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "shares:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	b, err := parse(args)
	if err != nil {
		return err
	}
	defer b.python.close()
	fmt.Fprint(out, "| Row |")
	for _, r := range b.rules {
		fmt.Fprintf(out, " `%s` |", r.Name)
	}
	fmt.Fprint(out, "\n|---|", strings.Repeat("--:|", len(b.rules)), "\n")
	var yardsticks []float64
	for _, row := range b.rows {
		fmt.Fprintf(out, "| `%s`: %s |", row.name, row.title)
		for _, r := range b.rules {
			subject, base, err := b.measure(row, r)
			if err != nil {
				return fmt.Errorf("%s under %s: %w", row.name, r.Name, err)
			}
			if row.base != nil {
				fmt.Fprintf(out, " %.2f times |", subject/base)
				continue
			}
			fmt.Fprintf(out, " %.3f |", subject/base)
			yardsticks = append(yardsticks, base)
		}
		fmt.Fprintln(out)
	}
	if len(yardsticks) > 0 {
		fmt.Fprintf(out, "\nThe yardstick made %.1f M steps a second.\n", median(yardsticks)/1e6)
	}
	return nil
}

func parse(args []string) (b bench, err error) {
	flags := flag.NewFlagSet("shares", flag.ContinueOnError)
	rowNames := flags.String("rows", "", "the rows to measure, with commas between (default: all)")
	ruleNames := flags.String("rules", "", "the rule sets to measure, with commas between (default: all)")
	interpreter := flags.String("python", "python3", "a Python that has Gymnasium")
	flags.IntVar(&b.rounds, "rounds", 9, "the rounds of each figure")
	flags.DurationVar(&b.round, "time", 40*time.Millisecond, "the length of a round, for each of the two loops")
	flags.BoolVar(&b.wall, "wall", false, "use the wall clock for every row, not processor time")
	if err := flags.Parse(args); err != nil {
		return b, err
	}
	if flags.NArg() > 0 || b.rounds < 1 || b.round <= 0 {
		return b, errors.New("it takes only flags, and -rounds and -time must be above 0")
	}
	if b.rows, err = pick("row", *rowNames, rows, func(r row) string { return r.name }); err != nil {
		return b, err
	}
	if b.rules, err = pick("rule set", *ruleNames, rules.All(), func(r pacman.Rules) string { return r.Name }); err != nil {
		return b, err
	}
	if b.classic, err = mazes.Builtin("classic"); err != nil || !slices.ContainsFunc(b.rows, row.needsPython) {
		return b, err
	}
	if b.python, err = startPython(*interpreter); err != nil && *rowNames == "" {
		fmt.Fprintln(os.Stderr, "shares: leaving out Python:", err)
		b.rows, err = slices.DeleteFunc(slices.Clone(b.rows), row.needsPython), nil
	}
	return b, err
}

// pick returns the items that a list names, or all of them for an empty list.
func pick[T any](what, list string, items []T, name func(T) string) (picked []T, err error) {
	if list == "" {
		return items, nil
	}
	var names []string
	for _, item := range items {
		names = append(names, name(item))
	}
	for wanted := range strings.SplitSeq(list, ",") {
		if err := suggest.OneOf(what, wanted, names...); err != nil {
			return nil, err
		}
		picked = append(picked, items[slices.Index(names, wanted)])
	}
	return picked, nil
}
