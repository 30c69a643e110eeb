package main

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/internal/gameflags"
	"github.com/pacrl/pacrl/mazes"
)

func newRouteCommands() []*cobra.Command {
	path := func(m *mazes.Maze) (route.Problem, error) { return route.Path(m), nil }
	pellets := func(m *mazes.Maze) (route.Problem, error) { return route.Pellets(m), nil }
	return []*cobra.Command{
		newRouteCommand("path", "Find the shortest walk to the nearest pellet", path),
		newRouteCommand("corners", "Find the shortest walk that visits all four corners", route.Corners),
		newRouteCommand("pellets", "Find the shortest walk that eats every ordinary pellet", pellets),
	}
}

type routeFlags struct {
	maze, method, rules string
	read                *mazes.ReadOptions
	budget              int
	json                bool
}

func newRouteCommand(name, short string, newProblem func(*mazes.Maze) (route.Problem, error)) *cobra.Command {
	var flags routeFlags
	command := &cobra.Command{
		Use:     name,
		Short:   short,
		Example: "  pacrl solve " + name + " --maze tiny --method astar",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			problem, err := flags.problem(newProblem)
			if err != nil {
				return err
			}
			// An interrupted solver may still have a route to show.
			found, err := route.Method(flags.method).Solve(cmd.Context(), problem, flags.budget)
			if err != nil && found.Moves == nil {
				return err
			}
			return cmp.Or(err, flags.print(cmd, problem, found))
		},
	}
	var methods []string
	for _, method := range route.Methods() {
		methods = append(methods, string(method))
	}
	command.Flags().StringVar(&flags.maze, "maze", "classic", "a built-in maze's name, or a file")
	command.Flags().StringVar(&flags.method, "method", string(route.Auto), "one of "+strings.Join(methods, ", "))
	command.Flags().IntVar(&flags.budget, "budget", 0, "the most work to do, in the method's own unit (default: some seconds' worth)")
	command.Flags().StringVar(&flags.rules, "rules", "", "stay clear of the ghosts, by method sat, under "+gameflags.RulesUsage)
	command.Flags().BoolVar(&flags.json, "json", false, "print JSON in place of a drawing")
	flags.read = gameflags.AddMazeFlags(command)
	return command
}

func (f *routeFlags) problem(newProblem func(*mazes.Maze) (route.Problem, error)) (route.Problem, error) {
	if f.rules == "" {
		maze, err := f.read.Load(f.maze)
		if err != nil {
			return route.Problem{}, err
		}
		return newProblem(maze)
	}
	spec, err := gameflags.ParseRules(f.rules)
	if err != nil {
		return route.Problem{}, err
	}
	model, err := newModel(spec, f.maze, *f.read)
	if err != nil {
		return route.Problem{}, err
	}
	problem, err := newProblem(model.Maze(0))
	return problem.Avoiding(model, model.Start()), err
}

func (f *routeFlags) print(cmd *cobra.Command, problem route.Problem, found route.Route) error {
	if f.json {
		return printJSON(cmd, struct {
			Length     int          `json:"length"`
			Moves      string       `json:"moves"`
			Optimal    bool         `json:"optimal"`
			LowerBound int          `json:"lower_bound"`
			Method     route.Method `json:"method"`
			Work       int          `json:"work"`
			Unit       string       `json:"unit"`
		}{len(found.Moves), found.Letters(), found.Optimal, found.LowerBound, found.Method, found.Work, found.Method.Unit()})
	}
	verdict := "optimal"
	if !found.Optimal {
		verdict = fmt.Sprintf("not proven optimal; the shortest is at least %d", found.LowerBound)
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(),
		"%s\nP start, X end, ^ > v < the way on, + passed more than once\n\nlength  %d (%s)\nmethod  %s (%s: %d)\nmoves   %s\n",
		drawRoute(problem, found.Moves), len(found.Moves), verdict, found.Method, found.Method.Unit(), found.Work, found.Letters())
	return err
}

// drawRoute writes the route over the maze's text.
func drawRoute(problem route.Problem, moves []mazes.Move) []byte {
	const arrows = "^>v<"
	maze := problem.Maze
	rows := bytes.Split(bytes.TrimSuffix([]byte(maze.String()), []byte("\n")), []byte("\n"))
	symbol := func(c mazes.Cell) *byte { return &rows[maze.Point(c).Y][maze.Point(c).X] }
	at := problem.Start
	for _, move := range moves {
		switch {
		case move == mazes.Stop:
		case strings.IndexByte(arrows+"+", *symbol(at)) >= 0:
			*symbol(at) = '+'
		default:
			*symbol(at) = arrows[move]
		}
		at = maze.Next(at, move)
	}
	*symbol(at) = 'X'
	*symbol(problem.Start) = 'P'
	return bytes.Join(rows, []byte("\n"))
}
