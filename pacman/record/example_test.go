package record_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/pacrl/pacrl/pacman/record"
)

func Example() {
	rec, err := record.Read(strings.NewReader(
		`{"format": 1, "rules": "berkeley", "maze": "%%%%%%%\n%P.. G%\n%%%%%%%", "seed": 0, "pacman": "EE"}`))
	if err != nil {
		log.Fatal(err)
	}
	env, err := rec.Env()
	if err != nil {
		log.Fatal(err)
	}
	last, err := rec.Replay(env, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(last.Outcome(), last.Score())
	// Output: won 518
}
