package variation

import (
	"sync"
	"weak"
)

// About the most memory for the mazes of one set, with their tables of distances,
// and for the Envs of one [Games]. A maze costs much more to build again than an Env.
const (
	layoutCacheBytes = 64 << 20
	envCacheBytes    = 8 << 20
)

// cache keeps what was built until it is full. Draws are uniform, so replacing
// an entry would gain nothing. The zero cache is empty.
type cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]V
	bytes   int
}

// get returns the key's entry, or else what build gives. build also says how many bytes that takes.
func (c *cache[K, V]) get(key K, limit int, build func() (V, int)) V {
	c.mutex.Lock()
	value, ok := c.entries[key]
	c.mutex.Unlock()
	if ok {
		return value
	}
	value, bytes := build()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries == nil {
		c.entries = map[K]V{}
	}
	if _, ok := c.entries[key]; !ok && c.bytes < limit {
		c.entries[key], c.bytes = value, c.bytes+bytes
	}
	return value
}

// sharedCache gives all its users one cache, which is freed when the last has gone.
type sharedCache[K comparable, V any] struct {
	mutex sync.Mutex
	cache weak.Pointer[cache[K, V]]
}

func (s *sharedCache[K, V]) get() *cache[K, V] {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	c := s.cache.Value()
	if c == nil {
		c = new(cache[K, V])
		s.cache = weak.Make(c)
	}
	return c
}
