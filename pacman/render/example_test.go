package render_test

import (
	"fmt"
	"log"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
	"github.com/pacrl/pacrl/pacman/rules"
)

func Example() {
	maze, err := mazes.Parse("%%%%%%%\n%P...o%\n%.%%%.%\n%....G%\n%%%%%%%\n")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.PacBuzz(), maze)
	if err != nil {
		log.Fatal(err)
	}
	s := env.Reset(1)
	obs := env.Observe(s, pacman.Pacman)
	fmt.Print(render.Board(&s.World))
	fmt.Print(render.View(&obs))

	painter, err := render.NewPainter(16)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(painter.Paint(render.View(&obs)).Bounds())
	// Output:
	// %%%%%%%
	// %P...o%
	// %.%%%.%
	// %....G%
	// %%%%%%%
	// %%%%%%%
	// %P...o%
	// %.%%%?%
	// %.????%
	// %%%%%%%
	// (0,0)-(112,80)
}
