// Package pacbot connects an agent to the server of the PacBot competition, Pacbot-2.
//
// [Play] does all of it: it connects, plays at a robot's pace or only gives advice,
// and logs each game. A program with a connection of its own reads each message with
// [ParseFrame] and hands it to a [Tracker], which makes observations of them.
//
// The game is the rule set pacbot2 on the maze pacbot2, so an agent that was trained
// or tuned on those plays here unchanged. [Log.Check] holds a logged game against them.
package pacbot
