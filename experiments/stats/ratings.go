package stats

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Tally counts the games between two players, and how many of them the first won.
type Tally struct{ Wins, Games int }

// BradleyTerry rates the players of two sides, such as Pac-Men and ghost teams. runs[k][i][j]
// counts the games of run k between player i of the first side and player j of the second.
//
// In the model, i beats j with probability 1/(1+exp(second[j]-first[i])), and the first side's
// ratings have the mean 0. One drawn game is added for each free rating, spread evenly over the
// pairs, so a player that wins every game has a finite rating. One without games has NaN.
//
// An interval is the jackknife's over runs, with Student's t. It is never narrower
// than Wald's for independent games, since runs that all end alike show no variance.
func BradleyTerry(runs [][][]Tally, level float64) (first, second []Estimate, err error) {
	total, err := sumTallies(runs)
	if err := errors.Join(err, checkLevel(level)); err != nil {
		return nil, nil, err
	}
	first = slices.Repeat([]Estimate{Point(math.NaN())}, len(total))
	second = slices.Repeat([]Estimate{Point(math.NaN())}, len(total[0]))
	var t tournament
	for i, row := range total {
		if hasGames(row) {
			t.rows = append(t.rows, i)
		}
	}
	for j := range second {
		if slices.ContainsFunc(total, func(row []Tally) bool { return row[j].Games > 0 }) {
			t.columns = append(t.columns, j)
		}
	}
	if len(t.rows) == 0 {
		return first, second, nil
	}
	t.total = total
	for k, e := range t.estimate(runs, level) {
		if k < len(t.rows) {
			first[t.rows[k]] = e
		} else {
			second[t.columns[k-len(t.rows)]] = e
		}
	}
	return first, second, nil
}

func hasGames(row []Tally) bool {
	return slices.ContainsFunc(row, func(t Tally) bool { return t.Games > 0 })
}

func sumTallies(runs [][][]Tally) (total [][]Tally, err error) {
	if len(runs) == 0 || len(runs[0]) == 0 || len(runs[0][0]) == 0 {
		return nil, errors.New("ratings need a run, and a player on each side")
	}
	for range runs[0] {
		total = append(total, make([]Tally, len(runs[0][0])))
	}
	for k, run := range runs {
		if !slices.EqualFunc(run, total, func(a, b []Tally) bool { return len(a) == len(b) }) {
			return nil, fmt.Errorf("run %d is not a table of %d by %d players", k, len(total), len(total[0]))
		}
		for i, row := range run {
			for j, t := range row {
				if t.Wins < 0 || t.Wins > t.Games {
					return nil, fmt.Errorf("run %d, players %d and %d: there cannot be %d wins in %d games", k, i, j, t.Wins, t.Games)
				}
				total[i][j] = Tally{total[i][j].Wins + t.Wins, total[i][j].Games + t.Games}
			}
		}
	}
	return total, nil
}

// tournament has the players with games. A vector of ratings has those of the rows, then of the columns.
type tournament struct {
	total         [][]Tally
	rows, columns []int
}

func (t tournament) estimate(runs [][][]Tally, level float64) []Estimate {
	ratings := make([]float64, len(t.rows)+len(t.columns))
	variances := t.variances(t.fit(ratings, nil))
	leftOut := make([][]float64, len(ratings)) // each player's rating without each run
	for _, run := range runs {
		if !slices.ContainsFunc(run, hasGames) {
			continue
		}
		without := slices.Clone(ratings)
		t.fit(without, run)
		for k, rating := range without {
			leftOut[k] = append(leftOut[k], rating)
		}
	}
	estimates, n := make([]Estimate, len(ratings)), float64(len(leftOut[0]))
	for k, rating := range ratings {
		if estimates[k] = Point(rating); n > 1 {
			_, squaredError := meanAndSquaredError(leftOut[k])
			jackknife := criticalT(n-1, level) * (n - 1) * math.Sqrt(squaredError)
			wald := distuv.UnitNormal.Quantile((1+level)/2) * math.Sqrt(variances[k])
			estimates[k].Low, estimates[k].High = rating-max(jackknife, wald), rating+max(jackknife, wald)
		}
	}
	return estimates
}

// fit moves the ratings by Newton's method to the maximum of the likelihood, with the
// games of one run left out unless that is nil. It returns the information matrix.
func (t tournament) fit(ratings []float64, without [][]Tally) *mat.Cholesky {
	const mostSteps, tolerance = 200, 1e-10
	var information mat.Cholesky
	var step mat.VecDense
	for range mostSteps {
		gradient, curvature := t.derivatives(ratings, without)
		information.Factorize(curvature)            // the drawn games make it positive definite
		_ = information.SolveVecTo(&step, gradient) // an error only warns of lost digits
		size := step.Norm(math.Inf(1))
		floats.AddScaled(ratings, 1/max(1, size), step.RawVector().Data) // a long step may overshoot
		if size < tolerance {
			break
		}
	}
	floats.AddConst(-mean(ratings[:len(t.rows)]), ratings)
	return &information
}

// derivatives returns the gradient of the log-likelihood, and its negative Hessian. Shifting all ratings
// changes no probability, so the matrix gains a term that keeps the mean of the rows' where it is.
func (t tournament) derivatives(ratings []float64, without [][]Tally) (*mat.VecDense, *mat.SymDense) {
	n := len(ratings)
	gradient, curvature := make([]float64, n), mat.NewSymDense(n, nil)
	drawn := float64(n-1) / float64(len(t.rows)*len(t.columns))
	for a, i := range t.rows {
		for c, j := range t.columns {
			tally, b := t.total[i][j], len(t.rows)+c
			if without != nil {
				tally = Tally{tally.Wins - without[i][j].Wins, tally.Games - without[i][j].Games}
			}
			wins, games := float64(tally.Wins)+drawn/2, float64(tally.Games)+drawn
			p := 1 / (1 + math.Exp(ratings[b]-ratings[a]))
			surprise, weight := wins-games*p, games*p*(1-p)
			gradient[a], gradient[b] = gradient[a]+surprise, gradient[b]-surprise
			curvature.SetSym(a, a, curvature.At(a, a)+weight)
			curvature.SetSym(b, b, curvature.At(b, b)+weight)
			curvature.SetSym(a, b, -weight)
		}
	}
	curvature.SymRankOne(curvature, 1, t.rowMean())
	return mat.NewVecDense(n, gradient), curvature
}

// rowMean returns the vector whose product with the ratings is the mean of the rows'.
func (t tournament) rowMean() *mat.VecDense {
	weights := append(slices.Repeat([]float64{1 / float64(len(t.rows))}, len(t.rows)), make([]float64, len(t.columns))...)
	return mat.NewVecDense(len(weights), weights)
}

// variances returns, for independent games, the variance of each rating less the mean of the rows'.
func (t tournament) variances(information *mat.Cholesky) []float64 {
	var covariance mat.SymDense
	_ = information.InverseTo(&covariance) // as in fit
	variances := make([]float64, covariance.SymmetricDim())
	for k := range variances {
		contrast := t.rowMean()
		contrast.SetVec(k, contrast.AtVec(k)-1)
		variances[k] = max(0, mat.Inner(contrast, &covariance, contrast))
	}
	return variances
}
