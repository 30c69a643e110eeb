package experiments

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/pack"
	"github.com/pacrl/pacrl/catalogue/builtin"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/pacman/batch"
)

// These folders in testdata have trials of format 2. Never make them anew: users have such folders too.
//
//	teams                scripted, driven and built-in teams, and a trained agent of format 2
//	format2/networks     every network of both sides, self-play, `load`, a curriculum, a set, variations, forfeits and a team's sweep
//	format2/checkpoints  a checkpoint of each training in format2/networks

func TestAStoredTournamentOpens(t *testing.T) {
	l := newLab(t)
	l.copyReleased("teams")
	l.checkReleased(3 * 2 * 2)
}

func TestStoredNetworksOpen(t *testing.T) {
	t.Parallel()
	l := newTeamLab(t)
	l.copyReleased("format2/networks")
	l.checkReleased(5 * 4 * 2)
}

func TestAnOptionAddedToATeamLeavesItsTrialsWhole(t *testing.T) {
	t.Parallel()
	l := newTeamLab(t)
	probe, err := l.catalogue.Kind("probe")
	require.NoError(t, err)
	hunter := l.catalogue.Teams()[len(builtin.Teams())]
	teams := slices.Insert(builtin.Teams(), 0, withAddedOption("pack", pack.DefaultOptions, pack.New)) // the first of a name is found
	l.catalogue = &Catalogue{names: *config.NewCatalogue(builtin.Kinds(), teams...)}
	require.NoError(t, errors.Join(l.catalogue.Add(probe), l.catalogue.AddTeam(hunter)))
	l.copyReleased("format2/networks")
	l.checkReleased(5 * 4 * 2)
}

func TestStoredCheckpointsOfNetworksAreTakenUp(t *testing.T) {
	t.Parallel()
	l := newTeamLab(t)
	l.copyReleased("format2/networks")
	l.copyReleased("format2/checkpoints")
	want := l.exactResults()
	// An event file starts with the time of day, which only a resumed training keeps.
	const timeOfDay = 24
	starts := map[string]string{}
	for _, checkpoint := range l.glob("out/trials/*/*.checkpoint") {
		trial := strings.TrimSuffix(checkpoint, "checkpoint")
		starts[trial+"events"] = l.read(trial + "events")[:timeOfDay]
		require.NoError(t, os.Remove(l.path(trial+"games")))
		require.NoError(t, os.Remove(l.path(trial+"agent")))
	}
	require.Len(t, starts, 4)
	require.NoError(t, os.RemoveAll(l.path("out/trained")))

	_, err := l.open("out").Run(t.Context(), RunOptions{NoReport: true, Reuse: true})
	require.NoError(t, err)
	assert.Equal(t, want, l.exactResults())
	for events, start := range starts {
		assert.Equal(t, start, l.read(events)[:timeOfDay], "the training of %s began afresh", events)
	}
}

// Programs that read datasets rely on each array's name, type, shape and meaning. More arrays may be added.
func TestDatasetsOfFormat1KeepTheirArrays(t *testing.T) {
	l := newTeamLab(t)
	l.copyReleased("format2/networks")
	for layout, want := range map[batch.Layout]string{batch.Vector: "186143e6fd7c625a", batch.Planes: "9a67305af54359fc", batch.Window: "1f2cae9dc62cdd16"} {
		var file bytes.Buffer
		_, _, err := l.open("out").Export(t.Context(), &file, Dataset{Agent: "loaded", Team: "pack", Layout: layout}, l.options())
		require.NoError(t, err)
		arrays, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
		require.NoError(t, err)
		hash := sha256.New()
		for name := range strings.FieldsSeq("format observation_layout observations actions rewards terminations truncations masks episodes") {
			array, err := arrays.Open(name + ".npy")
			require.NoError(t, err)
			_, err = io.Copy(hash, array)
			require.NoError(t, err)
		}
		assert.Equal(t, want, fmt.Sprintf("%.8x", hash.Sum(nil)), layout)
	}
}
