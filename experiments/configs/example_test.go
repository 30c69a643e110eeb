package configs_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/pacrl/pacrl/experiments/configs"
)

func Example() {
	text, err := configs.Text("compare")
	if err != nil {
		log.Fatal(err)
	}
	firstLine, _, _ := strings.Cut(string(text), "\n")
	fmt.Println(firstLine)
	// Output: name: compare
}
