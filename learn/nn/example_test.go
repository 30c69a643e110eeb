package nn_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/pacrl/pacrl/learn/nn"
)

// A network learns exclusive or, by descending on the squared error.
func Example() {
	net, err := nn.New(2, 16, 1)
	if err != nil {
		log.Fatal(err)
	}
	net.Randomise(2, rand.New(rand.NewPCG(1, 1)))
	var cases nn.Input
	for bits := range 4 {
		cases.NewRow()
		cases.Add(0, float32(bits&1))
		cases.Add(1, float32(bits>>1))
	}

	var adam nn.Adam
	pass := net.NewPass()
	for range 300 {
		pass.ZeroGradient()
		out := pass.Forward(&cases)
		pass.Backward(func(derivatives nn.Matrix) {
			for row, want := range []float32{0, 1, 1, 0} {
				derivatives.Row(row)[0] = out.Row(row)[0] - want
			}
		})
		if _, err := adam.Step(net, 0.01, 0, pass); err != nil {
			log.Fatal(err)
		}
	}
	out := pass.Forward(&cases)
	for row := range 4 {
		fmt.Println(out.Row(row)[0] > 0.5)
	}
	// Output:
	// false
	// true
	// true
	// false
}
