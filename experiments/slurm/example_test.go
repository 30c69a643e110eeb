package slurm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/experiments/slurm"
)

// A program with agents of its own submits itself. Called with "shard I/N" it
// must open the folder and call RunShard, and with "merge" call Report.
func Example() {
	const dir, shards = "results/compare", 50
	ctx, options := context.Background(), experiments.RunOptions{}
	experiment, err := experiments.NewCatalogue().Load("compare")
	if err != nil {
		log.Fatal(err)
	}
	folder, err := experiment.Prepare(ctx, dir, options)
	if err != nil {
		log.Fatal(err)
	}
	rounds, err := folder.Backlog(shards, options)
	if err != nil {
		log.Fatal(err)
	}
	submission, err := slurm.Submit(ctx, slurm.Job{
		Name: folder.Name(), Folder: dir, Shards: shards, Rounds: rounds,
		ShardArgs: []string{"shard"}, MergeArgs: []string{"merge"}, Options: []string{"--time=1:00:00"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the results will be written by job", submission.Merge)
}
