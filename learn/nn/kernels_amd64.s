//go:build !purego

// The AVX2 kernels. kernels.go says what each computes. None may use a fused
// multiply-add, which rounds differently.

#include "go_asm.h"
#include "textflag.h"

// MULADD adds x*y to sum.
#define MULADD(x, y, sum) VMULPS x, y, Y15; VADDPS Y15, sum, sum

// The sparse kernels hold 64 columns of y in Y0 to Y7, and any that remain 16 at a time.
// DI and BX point at those columns of y and the matrix, and DX counts the columns left.
#define ARGUMENTS \
	MOVQ y_base+0(FP), DI; MOVQ y_len+8(FP), DX; MOVQ matrix_base+24(FP), BX; \
	MOVQ features_base+48(FP), R9; MOVQ features_len+56(FP), R10; LEAQ (DX*4), R8
#define EACH16(op) op(0, Y0); op(32, Y1)
#define EACH64(op) EACH16(op); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define LOAD(offset, y) VMOVUPS offset(DI), y
#define STORE(offset, y) VMOVUPS y, offset(DI)
#define GATHER(offset, y) MULADD(offset(AX), Y8, y)
#define SCATTER(offset, y) VMULPS y, Y8, Y15; VADDPS offset(AX), Y15, Y15; VMOVUPS Y15, offset(AX)

// FEATURES runs an operation for each feature, with its row at AX and its value in Y8.
#define FEATURES(loop, each, op) \
	MOVQ R9, SI; MOVQ R10, CX; \
loop: \
	MOVL Feature_Index(SI), AX; IMULQ R8, AX; ADDQ BX, AX; VBROADCASTSS Feature_Value(SI), Y8; \
	each(op); \
	ADDQ $Feature__size, SI; DECQ CX; JNZ loop
#define ADVANCE(columns) ADDQ $(4*columns), DI; ADDQ $(4*columns), BX; SUBQ $columns, DX

// func gatherVector(y, matrix []float32, features []Feature)
TEXT ·gatherVector(SB), NOSPLIT, $0-72
	ARGUMENTS

next:
	CMPQ DX, $64
	JLT  narrow
	EACH64(LOAD)
	FEATURES(wideLoop, EACH64, GATHER)
	EACH64(STORE)
	ADVANCE(64)
	JMP  more

narrow:
	EACH16(LOAD)
	FEATURES(narrowLoop, EACH16, GATHER)
	EACH16(STORE)
	ADVANCE(16)

more:
	JNZ next
	VZEROUPPER
	RET

// func scatterVector(y, matrix []float32, features []Feature)
TEXT ·scatterVector(SB), NOSPLIT, $0-72
	ARGUMENTS

next:
	CMPQ DX, $64
	JLT  narrow
	EACH64(LOAD)
	FEATURES(wideLoop, EACH64, SCATTER)
	ADVANCE(64)
	JMP  more

narrow:
	EACH16(LOAD)
	FEATURES(narrowLoop, EACH16, SCATTER)
	ADVANCE(16)

more:
	JNZ next
	VZEROUPPER
	RET

// A tile is 4 rows of 16 columns, in Y0 to Y7. ROW points R14 at one of its rows in c.
#define ROW(r) MOVQ (tile_c+8*r)(DX), R14; LEAQ (DI)(R14*4), R14
#define LOADROW(r, low, high) ROW(r); VMOVUPS (R14), low; VMOVUPS 32(R14), high
#define STOREROW(r, low, high) ROW(r); VMOVUPS low, (R14); VMOVUPS high, 32(R14)
#define TERM(a, low, high) VBROADCASTSS (AX)(a*4), Y10; MULADD(Y8, Y10, low); MULADD(Y9, Y10, high)

// func multiplyTileVector(c, a, b []float32, t *tile)
TEXT ·multiplyTileVector(SB), NOSPLIT, $0-80
	MOVQ c_base+0(FP), DI
	MOVQ t+72(FP), DX
	MOVQ (tile_a+0)(DX), R8
	MOVQ (tile_a+8)(DX), R9
	MOVQ (tile_a+16)(DX), R10
	MOVQ (tile_a+24)(DX), R11
	MOVQ tile_aStep(DX), R12
	MOVQ tile_width(DX), R13
	XORQ SI, SI // the tile's first column

columns:
	LOADROW(0, Y0, Y1)
	LOADROW(1, Y2, Y3)
	LOADROW(2, Y4, Y5)
	LOADROW(3, Y6, Y7)
	MOVQ a_base+24(FP), AX
	MOVQ b_base+48(FP), BX
	LEAQ (BX)(SI*4), BX
	MOVQ tile_depth(DX), CX

terms:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	TERM(R8, Y0, Y1)
	TERM(R9, Y2, Y3)
	TERM(R10, Y4, Y5)
	TERM(R11, Y6, Y7)
	LEAQ    (AX)(R12*4), AX
	LEAQ    (BX)(R13*4), BX
	DECQ    CX
	JNZ     terms

	STOREROW(0, Y0, Y1)
	STOREROW(1, Y2, Y3)
	STOREROW(2, Y4, Y5)
	STOREROW(3, Y6, Y7)
	ADDQ $64, DI
	ADDQ $16, SI
	CMPQ SI, R13
	JLT  columns
	VZEROUPPER
	RET

// func keepWherePositiveVector(y, x []float32)
TEXT ·keepWherePositiveVector(SB), NOSPLIT, $0-48
	MOVQ   y_base+0(FP), DI
	MOVQ   y_len+8(FP), CX
	MOVQ   x_base+24(FP), SI
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX

loop:
	VCMPPS  $1, (SI)(AX*4), Y0, Y1 // 0 < x
	VANDPS  (DI)(AX*4), Y1, Y1
	VMOVUPS Y1, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

// func sumSquaresVector(sums *[lanes]float32, x []float32)
TEXT ·sumSquaresVector(SB), NOSPLIT, $0-32
	MOVQ sums+0(FP), DI
	MOVQ x_base+8(FP), SI
	MOVQ x_len+16(FP), CX
	EACH16(LOAD)

loop:
	VMOVUPS (SI), Y2
	VMOVUPS 32(SI), Y3
	MULADD(Y2, Y2, Y0)
	MULADD(Y3, Y3, Y1)
	ADDQ    $64, SI
	SUBQ    $16, CX
	JNZ     loop
	EACH16(STORE)
	VZEROUPPER
	RET

// MOMENT sets the moment at p, and y, to beta*moment + oneMinusBeta*x + tiny - tiny.
#define MOMENT(p, beta, oneMinusBeta, x, y) \
	VMULPS (p)(AX*4), beta, y; MULADD(x, oneMinusBeta, y); \
	VADDPS Y14, y, y; VSUBPS Y14, y, y; VMOVUPS y, (p)(AX*4)

// func adamVector(w, m, v, gradient []float32, f *adamFactors)
TEXT ·adamVector(SB), NOSPLIT, $0-104
	MOVQ         w_base+0(FP), DI
	MOVQ         w_len+8(FP), CX
	MOVQ         m_base+24(FP), R8
	MOVQ         v_base+48(FP), R9
	MOVQ         gradient_base+72(FP), SI
	MOVQ         f+96(FP), DX
	VBROADCASTSS adamFactors_clip(DX), Y7
	VBROADCASTSS adamFactors_beta1(DX), Y8
	VBROADCASTSS adamFactors_oneMinusBeta1(DX), Y9
	VBROADCASTSS adamFactors_beta2(DX), Y10
	VBROADCASTSS adamFactors_oneMinusBeta2(DX), Y11
	VBROADCASTSS adamFactors_rate(DX), Y12
	VBROADCASTSS adamFactors_epsilon(DX), Y13
	VBROADCASTSS adamFactors_tiny(DX), Y14
	XORQ         AX, AX

loop:
	VMULPS  (SI)(AX*4), Y7, Y0 // g
	MOMENT(R8, Y8, Y9, Y0, Y1)
	VMULPS  Y0, Y0, Y0
	MOMENT(R9, Y10, Y11, Y0, Y2)
	VSQRTPS Y2, Y2
	VADDPS  Y13, Y2, Y2
	VMULPS  Y12, Y1, Y1
	VDIVPS  Y2, Y1, Y1
	VMOVUPS (DI)(AX*4), Y3
	VSUBPS  Y1, Y3, Y3
	VMOVUPS Y3, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET
