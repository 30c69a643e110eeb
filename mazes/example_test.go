package mazes_test

import (
	"fmt"
	"log"

	"github.com/pacrl/pacrl/mazes"
)

func Example() {
	maze, err := mazes.Load("classic")
	if err != nil {
		log.Fatal(err)
	}
	pacman, blinky := maze.PacmanStart(), maze.GhostStarts()[0]
	fmt.Println("Pac-Man starts at", maze.Point(pacman), "and may go", maze.Exits(pacman))
	fmt.Println("Blinky is", maze.Distance(blinky, pacman), "steps away")
	fmt.Println("In sight:", maze.InLine(blinky, pacman))
	// Output:
	// Pac-Man starts at {14 23} and may go EW
	// Blinky is 21 steps away
	// In sight: false
}

func ExampleLegend() {
	legend := mazes.Legend{"+-|": "wall", "@": "pacman", "*": "power_pellet"}
	maze, err := legend.Parse(`
		+-----+
		|@..*G|
		+-----+`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(maze)
	// Output:
	// %%%%%%%
	// %P..oG%
	// %%%%%%%
}

func ExampleGenerate() {
	options := mazes.DefaultGenerateOptions()
	options.Width, options.Height, options.Seed = 23, 13, 7
	maze, err := mazes.Generate(options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(maze.Name())
	fmt.Print(maze)
	// Output:
	// generated-23x13-7
	// %%%%%%%%%%%%%%%%%%%%%%%
	// %o..%%...........%%..o%
	// %.%.%%.%%%%.%%%%.%%.%.%
	// %.%.%%.%%%%.%%%%.%%.%.%
	// %.%....%   1   %....%.%
	// %.%%%%.% %%-%% %.%%%%.%
	// %......% %234% %......%
	// %.%.%%.% %%%%% %.%%.%.%
	// %.%.%%..       ..%%.%.%
	// %.%.%%%%%%%P%%%%%%%.%.%
	// %.%.%%%%%%%.%%%%%%%.%.%
	// %o...................o%
	// %%%%%%%%%%%%%%%%%%%%%%%
}
