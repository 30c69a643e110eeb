//go:build !unix

package main

// Windows counts processor time too coarsely for rounds this short.
var processorTime = wallTime
