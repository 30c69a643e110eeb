// Package report turns an experiment's games into tables, plots and one
// self-contained HTML page.
//
// Describe the experiment to [New], stream each agent's games on each task into
// its [Row], then call [Results.WriteTable], [Results.WriteCSV] or
// [Results.WriteReport]. Rows keep sums, so memory does not grow with the
// number of games. Names are always written as text, whatever they contain.
package report
