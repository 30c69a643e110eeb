package report

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/pacrl/pacrl/internal/atomicfile"
)

// WriteReport writes into the folder, which it creates if need be:
//
//	report.html  one page that works offline and needs no other file
//	plots/       each plot as PNG and SVG
//	tables.md    the tables in Markdown
//	tables.tex   the same in LaTeX
//
// It replaces files of these names, each in one step, and touches no others.
func (r *Results) WriteReport(folder string) error {
	p, err := r.page()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(folder, "plots"), 0o777); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0)) // half are waiting for the disk
	write := func(name string, content func() ([]byte, error)) {
		group.Go(func() error {
			data, err := content()
			if err == nil {
				err = atomicfile.Disk{}.WriteBytes(filepath.Join(folder, name), data)
			}
			if err != nil {
				return fmt.Errorf("writing %s: %w", name, err)
			}
			return nil
		})
	}
	for _, f := range p.figures() {
		if f.SVG, err = f.svg(); err != nil {
			return err
		}
	}
	write("report.html", p.html)
	write("tables.md", func() ([]byte, error) { return markdown(p.tables()), nil })
	write("tables.tex", func() ([]byte, error) { return latex(p.tables()), nil })
	for _, f := range p.figures() {
		write("plots/"+f.File+".png", f.png)
		write("plots/"+f.File+".svg", func() ([]byte, error) { return f.SVG, nil })
	}
	return group.Wait()
}
