package memory

// Collisions is the running mean of the places where something was hit. It
// takes the same space however many there are. The zero value has none.
type Collisions struct {
	mean  Vector
	count int
}

// Add counts one more collision.
func (c *Collisions) Add(place Vector) {
	c.count++
	c.mean.X += (place.X - c.mean.X) / float64(c.count)
	c.mean.Y += (place.Y - c.mean.Y) / float64(c.count)
}

// Len returns the number of collisions.
func (c *Collisions) Len() int { return c.count }

// Mean returns their mean place. It reports false before the first.
func (c *Collisions) Mean() (Vector, bool) { return c.mean, c.count > 0 }
