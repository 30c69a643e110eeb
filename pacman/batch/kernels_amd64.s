//go:build !purego

// The AVX2 kernels. kernels.go says what each computes. They check no bounds.

#include "go_asm.h"
#include "textflag.h"

DATA lanes<>+0(SB)/8, $0x0706050403020100
DATA lanes<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA lanes<>+16(SB)/8, $0x1716151413121110
DATA lanes<>+24(SB)/8, $0x1f1e1d1c1b1a1918
GLOBL lanes<>(SB), RODATA|NOPTR, $32

DATA zeroOne<>+0(SB)/8, $0x3f80000000000000
GLOBL zeroOne<>(SB), RODATA|NOPTR, $8

// CONSTANTS puts 0, 1, 0, 1 and so on in Y7, and the numbers 0 to 31 in Y8 to Y11.
#define CONSTANTS \
	VPBROADCASTQ zeroOne<>(SB), Y7; \
	VPMOVZXBD lanes<>+0(SB), Y8; VPMOVZXBD lanes<>+8(SB), Y9; \
	VPMOVZXBD lanes<>+16(SB), Y10; VPMOVZXBD lanes<>+24(SB), Y11

// LOAD puts 32 bits in every lane of Y0. SPREAD shifts eight of them to the
// bottoms of the lanes of Y1, where each picks 0 or 1 from Y7.
#define LOAD(offset) VPBROADCASTD offset(AX), Y0; VPBROADCASTD offset(BX), Y1; VPAND Y1, Y0, Y0
#define SPREAD(shifts) VPSRLVD shifts, Y0, Y1; VPERMILPS Y1, Y7, Y1
#define EIGHT(shifts, offset) SPREAD(shifts); VMOVUPS Y1, (offset)(DI)
#define THIRTYTWO(offset) EIGHT(Y8, offset); EIGHT(Y9, offset+32); EIGHT(Y10, offset+64); EIGHT(Y11, offset+96)

// EXPAND writes CX numbers at DI, from the words at AX and the mask at BX.
#define EXPAND \
	JMP words; \
word: \
	LOAD(0); THIRTYTWO(0); LOAD(4); THIRTYTWO(128); \
	ADDQ $8, AX; ADDQ $8, BX; ADDQ $256, DI; \
words: \
	SUBQ $64, CX; JGE word; \
	TESTQ $32, CX; JZ sixteen; \
	LOAD(0); THIRTYTWO(0); ADDQ $4, AX; ADDQ $4, BX; ADDQ $128, DI; \
sixteen: \
	TESTQ $31, CX; JZ expanded; \
	LOAD(0); \
	TESTQ $16, CX; JZ eight; \
	EIGHT(Y8, 0); EIGHT(Y9, 32); VPSRLD $16, Y0, Y0; ADDQ $64, DI; \
eight: \
	TESTQ $8, CX; JZ four; \
	EIGHT(Y8, 0); VPSRLD $8, Y0, Y0; ADDQ $32, DI; \
four: \
	SPREAD(Y8); \
	TESTQ $4, CX; JZ two; \
	VMOVUPS X1, (DI); VEXTRACTF128 $1, Y1, X1; ADDQ $16, DI; \
two: \
	TESTQ $2, CX; JZ one; \
	VMOVQ X1, (DI); VPSRLDQ $8, X1, X1; ADDQ $8, DI; \
one: \
	TESTQ $1, CX; JZ expanded; \
	VMOVSS X1, (DI); \
expanded:

// func expandBitsAVX2(dst []float32, words, mask []uint64)
TEXT ·expandBitsAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ words_base+24(FP), AX
	MOVQ mask_base+48(FP), BX
	CONSTANTS
	EXPAND
	VZEROUPPER
	RET

// func writeVectorsAVX2(job *vectorJob)
//
// R8 is the job, R9 the sketch, R10 the spots, R11 the cells in sight, R12 the
// waits, R13 the last wait, R14 the headings, R15 the game, and DI the next number.
TEXT ·writeVectorsAVX2(SB), NOSPLIT, $0-8
	MOVQ job+0(FP), R8
	MOVQ vectorJob_sketches(R8), R9
	LEAQ ·ghostHeadings(SB), R14
	CONSTANTS
	VXORPS Y6, Y6, Y6
	XORL R15, R15
	JMP more

game:
	MOVQ vectorJob_size(R8), AX
	IMULQ R15, AX
	MOVQ vectorJob_observations(R8), DI
	LEAQ (DI)(AX*4), DI
	MOVQ sketch_level(R9), DX
	MOVQ vectorLevel_spots(DX), R10
	MOVQ vectorLevel_waits(DX), R12
	MOVQ (vectorLevel_waits+8)(DX), R13
	DECQ R13
	MOVL sketch_cell(R9), AX
	MOVQ vectorJob_stride(R8), BX
	IMULQ AX, BX
	MOVQ vectorLevel_sight(DX), R11
	LEAQ 8(R11)(BX*8), R11
	IMULQ $spot__size, AX

	// Pac-Man. Later stores overwrite the spare lanes of earlier ones.
	VMOVDQU sketch_counts(R9), Y0
	VPMINUD vectorLevel_most(DX), Y0, Y0
	VCVTDQ2PS Y0, Y0
	VDIVPS vectorLevel_divisors(DX), Y0, Y0
	VMOVUPS Y0, 32(DI)
	MOVBLZX sketch_heading(R9), BX
	ANDL $7, BX
	SHLL $5, BX
	VMOVUPS 12(R14)(BX*1), X0
	VMOVUPS X0, 8(DI)
	MOVQ (spot_ghost+4)(R10)(AX*1), BX
	MOVQ BX, (DI)
	VMOVUPS spot_open(R10)(AX*1), X0
	VMOVUPS X0, 24(DI)
	LEAQ (R15)(R15*4), DX
	ADDQ vectorJob_masks(R8), DX
	MOVL spot_mask(R10)(AX*1), BX
	MOVL BX, (DX)
	MOVB $1, 4(DX) // Stop is always legal
	VBLENDPS $6, spot_ghost(R10)(AX*1), X6, X2 // 0, x, y, 0
	ADDQ $(4*const_pacmanNumbers), DI

	// The ghosts: SI is the next, and CX counts them down. DX gathers their Scared and Status.
	MOVQ sketch_ghosts(R9), SI
	MOVQ (sketch_ghosts+8)(R9), CX
	XORL DX, DX
	TESTQ CX, CX
	JZ    spare

ghost:
	MOVLQSX ghostState_Cell(SI), AX
	MOVQ AX, BX
	SARQ $6, BX
	MOVQ (R11)(BX*8), BX
	BTQ  AX, BX
	JCC  unseen
	IMULQ $spot__size, AX
	VMOVUPS spot_ghost(R10)(AX*1), X0
	VSUBPS X2, X0, X0
	MOVBLZX ghostState_Heading(SI), AX
	SHLL $5, AX
	VORPS (R14)(AX*1), Y0, Y0
	VMOVUPS Y0, (DI)
	MOVWLZX ghostState_Wait(SI), AX
	CMPL AX, R13
	CMOVLHI R13, AX
	MOVQ (R12)(AX*8), AX
	MOVQ AX, 32(DI)
	ORL  ghostState_Scared(SI), DX

next:
	ADDQ $ghostState__size, SI
	ADDQ $(4*const_ghostNumbers), DI
	DECQ CX
	JNZ  ghost

spare:
	MOVQ vectorJob_ghosts(R8), CX
	SUBQ (sketch_ghosts+8)(R9), CX
	JNZ  missing

pellets:
	TESTL $0x0002ffff, DX // any Scared, or the bit of Returning in the next byte
	SETNE AX
	MOVB  AX, sketch_harmless(R9)
	ORB   AX, vectorJob_harmless(R8)

	MOVQ vectorJob_itemBits(R8), AX
	MOVQ vectorJob_itemWords(R8), CX
	IMULQ R15, CX
	LEAQ (AX)(CX*8), AX
	MOVQ vectorJob_cellWords(R8), BX
	LEAQ (R11)(BX*8), BX
	MOVQ vectorJob_items(R8), CX
	EXPAND

	INCQ R15
	ADDQ $sketch__size, R9

more:
	CMPQ R15, (vectorJob_sketches+8)(R8)
	JLT  game
	VZEROUPPER
	RET

unseen:
	VMOVUPS Y6, (DI)
	VMOVQ   X6, 32(DI)
	JMP     next

missing: // this level has fewer ghosts than another
	VMOVUPS Y6, (DI)
	VMOVQ   X6, 32(DI)
	ADDQ    $(4*const_ghostNumbers), DI
	DECQ    CX
	JNZ     missing
	JMP     pellets

// func prefetch(numbers []float32, indices []int32)
TEXT ·prefetch(SB), NOSPLIT, $0-48
	MOVQ numbers_base+0(FP), DI
	MOVQ indices_base+24(FP), SI
	MOVQ indices_len+32(FP), CX
	JMP  more

index:
	MOVL (SI)(CX*4), AX
	PREFETCHT0 (DI)(AX*4)

more:
	DECQ CX
	JGE  index
	RET
