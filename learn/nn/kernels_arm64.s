//go:build !purego

// The NEON kernels. kernels.go says what each computes. None may use a fused
// multiply-add, which rounds differently.

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions, so they are encoded here. Each
// takes register numbers, and sets Vd from four floats of Vn and of Vm.
#define FADD4(n, m, d) WORD $(0x4E20D400 | m<<16 | n<<5 | d)
#define FSUB4(n, m, d) WORD $(0x4EA0D400 | m<<16 | n<<5 | d)
#define FMUL4(n, m, d) WORD $(0x6E20DC00 | m<<16 | n<<5 | d)
#define FDIV4(n, m, d) WORD $(0x6E20FC00 | m<<16 | n<<5 | d)
#define FSQRT4(n, d) WORD $(0x6EA1F800 | n<<5 | d)
#define POSITIVE4(n, d) WORD $(0x4EA0C800 | n<<5 | d)

// MULADD adds x*y to sum.
#define MULADD(x, y, sum) FMUL4(x, y, 31); FADD4(sum, 31, sum)

// ADDSCALED adds V20 times the 16 columns in V16 to V19 to those from register s on.
#define ADDSCALED(s) MULADD(20, 16, s); MULADD(20, 17, (s+1)); MULADD(20, 18, (s+2)); MULADD(20, 19, (s+3))
#define SUMS [V0.S4, V1.S4, V2.S4, V3.S4]
#define TERMS [V16.S4, V17.S4, V18.S4, V19.S4]

// The sparse kernels take 16 columns at a time. R0 and R2 point at those
// columns of y and the matrix, and R1 counts the columns left.
#define ARGUMENTS MOVD y_base+0(FP), R0; MOVD y_len+8(FP), R1; MOVD matrix_base+24(FP), R2; LSL $2, R1, R3
#define FIRSTFEATURE MOVD features_base+48(FP), R4; MOVD features_len+56(FP), R5

// NEXTFEATURE puts a feature's row in R6 and its value in V20.
#define NEXTFEATURE MOVWU.P 4(R4), R6; MADD R3, R2, R6, R6; VLD1R.P 4(R4), [V20.S4]; SUB $1, R5

// func gatherVector(y, matrix []float32, features []Feature)
TEXT ·gatherVector(SB), NOSPLIT, $0-72
	ARGUMENTS

columns:
	VLD1 (R0), SUMS
	FIRSTFEATURE

features:
	NEXTFEATURE
	VLD1 (R6), TERMS
	ADDSCALED(0)
	CBNZ R5, features

	VST1.P SUMS, 64(R0)
	ADD    $64, R2
	SUB    $16, R1
	CBNZ   R1, columns
	RET

// func scatterVector(y, matrix []float32, features []Feature)
TEXT ·scatterVector(SB), NOSPLIT, $0-72
	ARGUMENTS

columns:
	VLD1.P 64(R0), TERMS
	FIRSTFEATURE

features:
	NEXTFEATURE
	VLD1 (R6), SUMS
	ADDSCALED(0)
	VST1 SUMS, (R6)
	CBNZ R5, features

	ADD  $64, R2
	SUB  $16, R1
	CBNZ R1, columns
	RET

// A tile is 4 rows of 16 columns, in V0 to V15.
#define ROW(offset, base, row) MOVD (offset)(R3), row; ADD row<<2, base, row
#define TERM(a, s) VLD1R (a), [V20.S4]; ADD R12<<2, a; ADDSCALED(s)

// func multiplyTileVector(c, a, b []float32, t *tile)
TEXT ·multiplyTileVector(SB), NOSPLIT, $0-80
	MOVD c_base+0(FP), R0
	MOVD a_base+24(FP), R1
	MOVD b_base+48(FP), R2
	MOVD t+72(FP), R3
	ROW(tile_c+0, R0, R4)
	ROW(tile_c+8, R0, R5)
	ROW(tile_c+16, R0, R6)
	ROW(tile_c+24, R0, R7)
	MOVD tile_aStep(R3), R12
	MOVD tile_width(R3), R13
	MOVD R13, R14 // the columns left

columns:
	VLD1 (R4), SUMS
	VLD1 (R5), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R6), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R7), [V12.S4, V13.S4, V14.S4, V15.S4]
	ROW(tile_a+0, R1, R8)
	ROW(tile_a+8, R1, R9)
	ROW(tile_a+16, R1, R10)
	ROW(tile_a+24, R1, R11)
	MOVD R2, R15
	MOVD tile_depth(R3), R0

terms:
	VLD1 (R15), TERMS
	ADD  R13<<2, R15
	TERM(R8, 0)
	TERM(R9, 4)
	TERM(R10, 8)
	TERM(R11, 12)
	SUB  $1, R0
	CBNZ R0, terms

	VST1.P SUMS, 64(R4)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R5)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R6)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R7)
	ADD    $64, R2
	SUB    $16, R14
	CBNZ   R14, columns
	RET

// func keepWherePositiveVector(y, x []float32)
TEXT ·keepWherePositiveVector(SB), NOSPLIT, $0-48
	MOVD y_base+0(FP), R0
	MOVD y_len+8(FP), R1
	MOVD x_base+24(FP), R2

loop:
	VLD1   (R0), [V0.S4]
	VLD1.P 16(R2), [V1.S4]
	POSITIVE4(1, 1)
	VAND   V1.B16, V0.B16, V0.B16
	VST1.P [V0.S4], 16(R0)
	SUB    $4, R1
	CBNZ   R1, loop
	RET

// func sumSquaresVector(sums *[lanes]float32, x []float32)
TEXT ·sumSquaresVector(SB), NOSPLIT, $0-32
	MOVD sums+0(FP), R0
	MOVD x_base+8(FP), R1
	MOVD x_len+16(FP), R2
	VLD1 (R0), SUMS

loop:
	VLD1.P 64(R1), TERMS
	MULADD(16, 16, 0)
	MULADD(17, 17, 1)
	MULADD(18, 18, 2)
	MULADD(19, 19, 3)
	SUB    $16, R2
	CBNZ   R2, loop
	VST1   SUMS, (R0)
	RET

#define FACTOR(offset, v) ADD $offset, R5, R6; VLD1R (R6), [v.S4]

// MOMENT sets register y to beta*y + oneMinusBeta*V0 + tiny - tiny.
#define MOMENT(beta, oneMinusBeta, y) FMUL4(beta, y, y); MULADD(oneMinusBeta, 0, y); FADD4(y, 14, y); FSUB4(y, 14, y)

// func adamVector(w, m, v, gradient []float32, f *adamFactors)
TEXT ·adamVector(SB), NOSPLIT, $0-104
	MOVD w_base+0(FP), R0
	MOVD w_len+8(FP), R1
	MOVD m_base+24(FP), R2
	MOVD v_base+48(FP), R3
	MOVD gradient_base+72(FP), R4
	MOVD f+96(FP), R5
	FACTOR(adamFactors_clip, V7)
	FACTOR(adamFactors_beta1, V8)
	FACTOR(adamFactors_oneMinusBeta1, V9)
	FACTOR(adamFactors_beta2, V10)
	FACTOR(adamFactors_oneMinusBeta2, V11)
	FACTOR(adamFactors_rate, V12)
	FACTOR(adamFactors_epsilon, V13)
	FACTOR(adamFactors_tiny, V14)

loop:
	VLD1.P 16(R4), [V0.S4]
	VLD1   (R2), [V1.S4]
	VLD1   (R3), [V2.S4]
	VLD1   (R0), [V3.S4]
	FMUL4(0, 7, 0) // g
	MOMENT(8, 9, 1)
	FMUL4(0, 0, 0)
	MOMENT(10, 11, 2)
	VST1.P [V1.S4], 16(R2)
	VST1.P [V2.S4], 16(R3)
	FSQRT4(2, 2)
	FADD4(2, 13, 2)
	FMUL4(12, 1, 1)
	FDIV4(1, 2, 1)
	FSUB4(3, 1, 3)
	VST1.P [V3.S4], 16(R0)
	SUB    $4, R1
	CBNZ   R1, loop
	RET
