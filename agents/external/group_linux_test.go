package external_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/external"
	"github.com/pacrl/pacrl/pacman"
)

func running(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	env := newEnv(t, pacman.FullSight)
	obs := env.Observe(env.Reset(0), pacman.Pacman)
	for _, ending := range []string{"a hang", "Close"} {
		file := filepath.Join(t.TempDir(), "pids")
		agent := newAgent(t, optionsFor("spawn", file))
		require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
		_, err := agent.Act(t.Context(), obs)
		require.NoError(t, err)
		pids, err := os.ReadFile(file)
		require.NoError(t, err)
		program, child, _ := strings.Cut(string(pids), " ")
		require.True(t, running(program) && running(child))

		if ending == "Close" {
			require.NoError(t, agent.Close())
		} else {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
			_, err = agent.Act(ctx, obs)
			cancel()
			require.Error(t, err)
		}
		assert.False(t, running(program), ending)
		assert.Eventually(t, func() bool { return !running(child) }, 20*time.Second, 10*time.Millisecond, ending)
	}
}

func TestABusyProgramEndsWithItsKilledRunner(t *testing.T) {
	const variable = "PACRL_TEST_PIDS"
	if file := os.Getenv(variable); file != "" {
		options := external.DefaultOptions()
		options.Command = []string{"sh", "-c", `read start; sleep 60 & echo $$ $! >"$0"; wait`, file}
		_ = newAgent(t, options).Start(t.Context(), agents.NewEpisode(newEnv(t, pacman.FullSight), pacman.Pacman, 0))
		return
	}
	file := filepath.Join(t.TempDir(), "pids")
	runner := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	runner.Env = append(os.Environ(), variable+"="+file)
	require.NoError(t, runner.Start())
	var pids []string
	assert.Eventually(t, func() bool {
		text, _ := os.ReadFile(file)
		pids = strings.Fields(string(text))
		return len(pids) == 2
	}, 20*time.Second, 10*time.Millisecond)
	require.NoError(t, runner.Process.Kill())
	_ = runner.Wait()
	assert.Eventually(t, func() bool { return !slices.ContainsFunc(pids, running) }, 20*time.Second, 10*time.Millisecond)
}
