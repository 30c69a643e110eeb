//go:build !purego

package batch

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/cpu"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestTheAssemblyKnowsAWorldsLayout(t *testing.T) {
	offset := func(part, name string) uintptr {
		outer, _ := reflect.TypeFor[pacman.World]().FieldByName(part)
		if outer.Type.Kind() == reflect.Pointer {
			outer.Type = outer.Type.Elem()
		}
		field, ok := outer.Type.FieldByName(name)
		require.True(t, ok, name)
		return field.Offset
	}
	assert.Equal(t, []uintptr{levelNumberAt, powerTicksAt, fruitTicksAt, phaseAt, inlineItemsAt}, []uintptr{
		offset("level", "number"), offset("clocks", "powerTicks"), offset("clocks", "fruitTicks"), offset("clocks", "phase"), offset("items", "inline"),
	})
}

func TestWriteVectorsAgreesWithItsTwin(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("the processor has no AVX2")
	}
	var layouts []*mazes.Maze
	for _, items := range []int{1, 15, 16, 17, 112, 113, 128, 129, 256, maxKernelItems} {
		wall := strings.Repeat("%", items+4)
		layouts = append(layouts, fixture.Maze(t, wall, "%P"+strings.Repeat(".", items)+"G%", wall))
	}
	for seed := range uint64(20) {
		layouts = append(layouts, mazetest.Random(seed))
	}
	random, options, moves := dice.New(0), DefaultOptions(), make([]mazes.Move, block)
	options.Games = block
	for i, maze := range layouts {
		b, err := New(fixture.Env(t, rules.All()[i%len(rules.All())], maze), options)
		require.NoError(t, err)
		out := b.NewOutput()
		// run writes at an offset in memory that has both right and wrong numbers, and returns all of it.
		run := func(offset int, write func(*vectorJob) uint64) (bits []uint32, masks []bool, harmless uint64) {
			stale := []float32{0, 1, float32(math.Copysign(0, -1)), float32(math.NaN()), 9}
			memory, masks := slices.Repeat(stale, len(out.Observations)/len(stale)+8), make([]bool, len(out.Masks))
			job := b.writer.(*vectorWriter).job(0, b.games, memory[offset:], masks)
			harmless = write(&job)
			for _, number := range memory {
				bits = append(bits, math.Float32bits(number))
			}
			return bits, masks, harmless
		}
		for offset := range 16 {
			for i := range moves {
				moves[i] = mazes.Move(random.IntN(Actions))
			}
			require.NoError(t, b.Step(moves, out))
			wantBits, wantMasks, wantHarmless := run(offset, writeVectorsGo)
			for _, wide := range []bool{false, hasAVX512} {
				bits, masks, harmless := run(offset, func(job *vectorJob) uint64 { return writeVectorsAVX(job, wide) })
				require.True(t, slices.Equal(wantBits, bits) && slices.Equal(wantMasks, masks) && harmless == wantHarmless, "maze %d, wide %t", i, wide)
			}
		}
	}
}
