// Package experiments turns one config into repeatable results: every agent
// plays the same seeds on every maze, and a folder receives the games, the
// tables, the trained agents and a report.
//
// A [Catalogue] knows the agents by name; add your own with [Define]. It loads a
// config as an [Experiment], whose Run method fills a results folder, and it
// opens such a folder as a [Folder], to report on it, verify it or replay a game.
//
// The unit of work is the trial: one run of one agent on one maze, that is, its
// training and then its test episodes. Each finished trial is stored under a key
// made from all that decides it, so running again plays only what is missing.
// The same config gives the same games with any number of workers or machines.
//
// In the source, internal/config reads a config (new keys go there), internal/trial
// plays the trials, internal/store keeps them on disk, and internal/publish writes
// the outputs (new files go there). Package report makes the tables and plots.
package experiments
