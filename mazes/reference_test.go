package mazes_test

import (
	"encoding/csv"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/mazes"
)

// record is a row of a table, by column name.
type record map[string]string

func readTable(t *testing.T, name string) (records []record) {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(reference.Read(t, name)))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		r := record{}
		for i, column := range rows[0] {
			r[column] = row[i]
		}
		records = append(records, r)
	}
	require.NotEmpty(t, records)
	return records
}

func (r record) number(t *testing.T, column string) int {
	t.Helper()
	n, err := strconv.Atoi(r[column])
	require.NoError(t, err)
	return n
}

func (r record) counts(t *testing.T) (list []int) {
	t.Helper()
	for _, column := range []string{"width", "height", "pellets", "capsules", "ghosts"} {
		list = append(list, r.number(t, column))
	}
	return list
}

func TestMazesFromOtherProjects(t *testing.T) {
	legends := map[string]mazes.Legend{
		"tunnel_t.lay":                {"T": "empty"},
		"tunnel_t_trailing_blank.lay": {"T": "empty"},
		"hash_ragged_tunnel.txt":      {"X": "power_pellet"},
		"o_means_player.txt":          {"o": "pacman", "+": "power_pellet", "g": "ghost"},
		"vertical_tunnel.txt":         {"A": "empty", "S": "pacman", "*": "power_pellet", "X": "wall"},
		"box_drawing.txt":             {"╔╗╚╝║═": "wall", "─": "door", ">": "pacman", "BIPC": "ghost", "O": "power_pellet"},
	}
	facts := regexp.MustCompile(`unknown symbol ('.'|U\+\w+)|line \d+(, column \d+)?|\d+ Pac-Man starts|no Pac-Man start|` +
		`no pellets|\d+ unreachable pellets?|blank line inside the maze|header|tab|character grid|'o'`)

	for _, want := range readTable(t, "mazes/index.tsv") {
		t.Run(want["file"], func(t *testing.T) {
			path := reference.Path(t, "mazes/"+want["file"])
			if want["file"] == "header_line_tunnel.txt" { // the header is its height, and is skipped
				_, want["refusal_cause"], _ = strings.Cut(want["refusal_cause"], ";")
			}
			if want["verdict"] != "accept" {
				_, err := mazes.Load(path)
				require.Error(t, err)
				expected := facts.FindAllString(want["refusal_cause"], -1)
				require.NotEmpty(t, expected)
				for _, fact := range expected {
					assert.Regexp(t, regexp.QuoteMeta(fact)+`(\D|$)`, strings.TrimPrefix(err.Error(), path))
				}
			}
			if want["verdict"] != "refuse" {
				m, err := legends[want["file"]].Load(path)
				require.NoError(t, err)
				assert.Equal(t, want.counts(t), counts(m))
				assert.Equal(t, strings.Contains(want["what_is_odd"], "tunnel"), wraps(m))
				requireRoundTrip(t, m)
			}
		})
	}
}

func TestBerkeleyLayouts(t *testing.T) {
	for _, want := range readTable(t, "berkeley/layouts.tsv") {
		t.Run(want["name"], func(t *testing.T) {
			path := reference.Path(t, "berkeley/layouts/"+want["name"])
			m, err := mazes.Load(path)
			switch {
			case strings.Contains(want["name"], "Capture"):
				require.ErrorContains(t, err, "--legend 1=pacman;")
				_, err = mazes.Legend{"1": "pacman"}.Load(path)
				require.NoError(t, err)
				return
			case want["pellets"] == "0":
				require.ErrorContains(t, err, "no pellets")
				_, err = mazes.ReadOptions{PelletsEverywhere: true}.Load(path)
				require.NoError(t, err)
				return
			case want["name"] == "capsuleClassic.lay":
				want["width"] = "20" // its last row is the longest, and Berkeley measures the first
			}
			require.NoError(t, err)
			assert.Equal(t, want.counts(t), counts(m))
			assert.Equal(t, want.number(t, "open_cells"), m.Cells())
		})
	}
}

func TestBuiltinsMatchTheirOriginals(t *testing.T) {
	unnumbered := strings.NewReplacer("1", "G", "2", "G", "3", "G", "4", "G")
	assert.Equal(t, reference.Read(t, "pacbot/arena.lay"), unnumbered.Replace(load(t, "classic").String()))
	assert.Equal(t, load(t, reference.Path(t, "mazes/drools_grid.dat")).String(), load(t, "drools").String())
}

func TestHugeMazeFitsInMemory(t *testing.T) {
	path := reference.Path(t, "mazes/huge_600x500.lay")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m := load(t, path)
	assert.Less(t, m.Distance(m.PacmanStart(), m.Pellets()[0]), mazes.Unreachable)
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(100<<20))
}

func BenchmarkLoadHuge(b *testing.B) {
	path := reference.Path(b, "mazes/huge_600x500.lay")
	for b.Loop() {
		load(b, path)
	}
}

func wraps(m *mazes.Maze) bool {
	for c := range mazes.Cell(m.Cells()) {
		for move := range m.Exits(c).All() {
			if m.Manhattan(c, m.Next(c, move)) > 1 {
				return true
			}
		}
	}
	return false
}
