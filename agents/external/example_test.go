package external_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/external"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// A shell script that always goes east is a whole agent.
func Example() {
	maze, err := mazes.Parse("%%%%%%\n%P...%\n%%%%%%")
	if err != nil {
		log.Fatal(err)
	}
	env, err := pacman.New(rules.PacBuzz(), maze)
	if err != nil {
		log.Fatal(err)
	}
	options := external.DefaultOptions()
	options.Command = external.Command{"sh", "-c", `while read -r line; do case $line in *'"start"'*) echo ready;; *) echo E;; esac; done`}
	agent, err := external.New(options)
	if err != nil {
		log.Fatal(err)
	}
	defer agent.Close()
	end, err := agents.Play(context.Background(), env, agent, 1)
	fmt.Println(end.Outcome(), end.Score(), err)
	// Output: won 30 <nil>
}
