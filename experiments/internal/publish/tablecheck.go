package publish

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// tableCheck is a writer that compares the lines written to it with a CSV file's rows.
type tableCheck struct {
	name      string
	stored    *csv.Reader
	tolerance float64
	header    []string
	rows      int
	partial   []byte
	line      bytes.Reader
	fresh     *csv.Reader // reads line
}

func newTableCheck(file *os.File) *tableCheck {
	c := &tableCheck{name: file.Name(), stored: csv.NewReader(file)}
	c.fresh = csv.NewReader(&c.line)
	c.stored.FieldsPerRecord = -1
	return c
}

func (c *tableCheck) Write(text []byte) (int, error) {
	for piece := range bytes.Lines(text) {
		if c.partial = append(c.partial, piece...); !bytes.HasSuffix(piece, []byte("\n")) {
			break
		}
		c.line.Reset(c.partial)
		if err := c.compareRow(); err != nil {
			return 0, err
		}
		c.partial = c.partial[:0]
	}
	return len(text), nil
}

func (c *tableCheck) compareRow() error {
	fresh, err := c.fresh.Read()
	if err != nil {
		return err
	}
	if c.rows++; c.header == nil {
		c.header = fresh
	}
	stored, err := c.stored.Read()
	if at := slices.Index(c.header, "reason"); c.rows > 1 && at >= 0 && at < len(stored) {
		fresh[at] = stored[at] // an agent's own words may hold a path or a time
	}
	if c.rows == 1 && err == nil { // a spreadsheet may have saved it with a byte order mark
		stored[0] = strings.TrimPrefix(stored[0], "\ufeff")
	}
	switch {
	case errors.Is(err, io.EOF):
		return fmt.Errorf("%s ends after line %d, but the rerun goes on with %s", c.name, c.rows-1, strings.Join(fresh, ","))
	case err != nil:
		return fmt.Errorf("%s: %w", c.name, err)
	case slices.EqualFunc(stored, fresh, c.same):
		return nil
	}
	column := 0
	for column < min(len(stored), len(fresh)-1) && c.same(stored[column], fresh[column]) {
		column++
	}
	return fmt.Errorf("%s, line %d, differs in %s:\n  stored: %q\n  rerun:  %q",
		c.name, c.rows, c.header[column], strings.Join(stored, ","), strings.Join(fresh, ","))
}

func (c *tableCheck) same(stored, fresh string) bool {
	if stored == fresh || c.tolerance == 0 {
		return stored == fresh
	}
	a, errA := strconv.ParseFloat(stored, 64)
	b, errB := strconv.ParseFloat(fresh, 64)
	return errA == nil && errB == nil && math.Abs(a-b) <= c.tolerance*max(1, math.Abs(b))
}

func (c *tableCheck) end() error {
	if _, err := c.stored.Read(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s, line %d: the rerun has no such row", c.name, c.rows+1)
	}
	return nil
}
