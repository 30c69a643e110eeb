package serve

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/pacrl/pacrl/pacman/batch"
)

func init() { handlers['H'] = (*session).share }

type shareReply struct {
	// Path leads to the memory. It is a link to Name, by which a client that
	// sees other processes than the server does can tell that it must not open it.
	Path string `json:"path"`
	Name string `json:"name"`
	// Offsets has the first byte of each array.
	Offsets map[string]int `json:"offsets"`
}

// share moves the batch's output to memory that the client can map, until the next batch is opened.
func (s *session) share([]byte) ([][]byte, error) {
	if s.unshare != nil {
		return nil, errors.New("the results are in shared memory already")
	}
	reply, out := shareReply{Name: "pacrl-" + rand.Text()}, *s.out
	layout := arena{offsets: map[string]int{}}
	layout.hold(&out) // measures
	file, err := unix.MemfdCreate(reply.Name, unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("making shared memory: %w", err)
	}
	if err = unix.Ftruncate(file, int64(layout.size)); err == nil {
		layout.memory, err = unix.Mmap(file, 0, layout.size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("making shared memory: %w", err), unix.Close(file))
	}
	layout.hold(&out)
	s.out, s.changes = &out, changes{}
	s.unshare = func() { _, _ = unix.Munmap(layout.memory), unix.Close(file) } // nothing is lost if they fail
	reply.Path, reply.Offsets = fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), file), layout.offsets
	text, err := json.Marshal(reply)
	return [][]byte{text}, err
}

// arena lays out arrays one after another. Without memory it only counts their bytes.
type arena struct {
	memory  []byte
	offsets map[string]int
	size    int
}

func (a *arena) hold(out *batch.Output) {
	a.size = 0
	place(a, "observations", &out.Observations)
	place(a, "final_observations", &out.FinalObservations)
	place(a, "masks", &out.Masks)
	place(a, "final_masks", &out.FinalMasks)
	place(a, "rewards", &out.Rewards)
	place(a, "scores", &out.Scores)
	place(a, "outcomes", &out.Outcomes)
}

func place[T number](a *arena, name string, array *[]T) {
	const cacheLine = 64
	if a.memory != nil && len(*array) > 0 {
		a.offsets[name] = a.size
		*array = unsafe.Slice((*T)(unsafe.Pointer(&a.memory[a.size])), len(*array))
	}
	a.size += (len(rawBytes(*array)) + cacheLine - 1) / cacheLine * cacheLine
}
