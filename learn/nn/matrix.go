package nn

import (
	"fmt"
	"slices"
)

// lanes is the number of columns that the kernels work on at once. Rows are
// padded with zeros to a multiple of it, so that no kernel has a remainder.
const lanes = 16

func padded(columns int) int { return (columns + lanes - 1) &^ (lanes - 1) }

// Matrix is a matrix of float32. Copies of it share their elements.
type Matrix struct {
	rows, columns int
	data          []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, columns int) Matrix {
	return Matrix{rows, columns, make([]float32, rows*padded(columns))}
}

// Dims returns the numbers of rows and columns.
func (m Matrix) Dims() (rows, columns int) { return m.rows, m.columns }

// Row returns row i, to read or write.
func (m Matrix) Row(i int) []float32 { return m.data[i*padded(m.columns):][:m.columns:m.columns] }

func (m *Matrix) stride() int { return padded(m.columns) }

func (m *Matrix) paddedRow(i int) []float32 { return m.data[i*m.stride():][:m.stride()] }

// resize reuses the matrix's memory, and leaves its elements undefined.
func (m *Matrix) resize(rows, columns int) {
	size := rows * padded(columns)
	*m = Matrix{rows, columns, slices.Grow(m.data[:0], size)[:size]}
}

func (m *Matrix) setTranspose(of Matrix) {
	m.resize(of.columns, of.rows)
	clear(m.data)
	stride := m.stride()
	for i := range of.rows {
		for j, x := range of.Row(i) {
			m.data[j*stride+i] = x
		}
	}
}

// AddProduct adds a·b to m, which must share no elements with them. Each
// element gains its terms in order. It panics if the shapes do not fit.
func (m Matrix) AddProduct(a, b Matrix) {
	if m.rows != a.rows || a.columns != b.rows || m.columns != b.columns {
		panic(fmt.Sprintf("nn: cannot add a %dx%d times a %dx%d matrix to a %dx%d one", a.rows, a.columns, b.rows, b.columns, m.rows, m.columns))
	}
	m.addStridedProduct(a.data, a.stride(), 1, b)
}

// addStridedProduct adds a·b to m, where element (i, k) of a is
// a[i*rowStep+k*columnStep]. Swapping the steps transposes a.
func (m Matrix) addStridedProduct(a []float32, rowStep, columnStep int, b Matrix) {
	if len(b.data) == 0 {
		return
	}
	// A wide b is taken a few rows at a time, which then stay in the cache. The terms keep their order.
	block := b.rows
	if m.stride() >= 256 {
		block = 16
	}
	for k := 0; k < b.rows; k += block {
		for first := 0; first < m.rows; first += tileRows {
			t := tile{depth: min(block, b.rows-k), width: m.stride(), aStep: columnStep}
			for r := range tileRows {
				i := min(first+r, m.rows-1) // a short tile repeats its last row
				t.a[r], t.c[r] = i*rowStep+k*columnStep, i*m.stride()
			}
			multiplyTile(m.data, a, b.data[k*m.stride():], &t)
		}
	}
}
