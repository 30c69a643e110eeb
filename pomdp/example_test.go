package pomdp_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/pacrl/pacrl/pomdp"
)

// A door is the hidden state of the tiger problem: the one with the tiger behind it.
type door int

// The actions open a door or listen, and an observation is the door that a roar came from.
const (
	left = iota
	right
	listen
)

// tiger is the tiger problem. Listening costs 1, and is right 85% of the time.
// Opening a door ends the episode with 10, or with -100 if the tiger is there.
type tiger struct{}

func (tiger) Actions() int { return 3 }

func (tiger) Start(r *rand.Rand) door { return door(r.IntN(2)) }

func (tiger) Step(s *door, action int, r *rand.Rand) (observation uint64, reward float64, done bool) {
	switch {
	case action == int(*s):
		return 0, -100, true
	case action != listen:
		return 0, 10, true
	case r.Float64() < 0.85:
		return uint64(*s), -1, false
	}
	return uint64(1 - *s), -1, false
}

// At this discount, the optimal policy listens until one door is two roars ahead, and opens the other.
func Example() {
	options := pomdp.DefaultOptions()
	options.Simulations, options.Discount = 10_000, 0.75
	planner, err := pomdp.NewPOMCP(tiger{}, options)
	if err != nil {
		log.Fatal(err)
	}
	planner.Start(1)
	names := []string{"left", "right", "listen"}
	for _, roar := range []uint64{left, right, left, left, left} {
		action, err := planner.Act(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		if action != listen {
			fmt.Println("open", names[action])
			break
		}
		fmt.Println("listen, and hear", names[roar])
		planner.Observe(action, roar, -1)
	}
	// Output:
	// listen, and hear left
	// listen, and hear right
	// listen, and hear left
	// listen, and hear left
	// open right
}
