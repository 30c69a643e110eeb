package experiments

import (
	"cmp"
	"context"
	"io"

	"github.com/pacrl/pacrl/pacman/batch"
)

// Dataset says which games to export, and how.
type Dataset struct {
	// Agent and Maze are names from the config. Either may be empty if there is only one.
	Agent, Maze string
	// Layout is that of the observations. Empty means [batch.Vector].
	Layout batch.Layout
	// Team is a name from the config's teams. It may be empty if there is at most one.
	Team string
}

// Export plays an agent's stored test games on a maze again, and streams their
// steps to w as a NumPy .npz file. It fails if a game does not go as it is
// stored. Forfeits, and runs that failed or are missing, are left out with a
// note. Of the options it uses Workers, Note and Progress.
func (f *Folder) Export(ctx context.Context, w io.Writer, d Dataset, options RunOptions) (games, steps int, err error) {
	series, err := f.series(d.Agent, d.Team, d.Maze)
	if err = cmp.Or(err, options.check()); err != nil {
		return 0, 0, err
	}
	return f.publisher(options).WriteDataset(ctx, w, series, cmp.Or(d.Layout, batch.Vector), options.progress)
}
