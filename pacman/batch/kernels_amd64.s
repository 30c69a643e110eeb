//go:build !purego

// The vector kernels. kernels.go says what each computes. They check no bounds.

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

// R9 is the game.
#define WORLD(field) (game_state+state_World+field)(R9)
#define CLOCK(field) WORLD(world_clocks+field)

// DIFFER makes 16 numbers at an offset from DI the bits at an offset from AX, in
// the lanes that the mask has. It stores only those that differ, so a cache line
// that is right already is just read, in a third of the time that writing takes.
#define DIFFER(i) \
	KMOVW (2*i)(AX), K1; VMOVDQA32.Z Z12, K1, Z1; \
	VPCMPD $4, (64*i)(DI), Z1, K2; VMOVDQU32 Z1, K2, (64*i)(DI)
#define DIFFER_IN(mask) \
	KMOVW mask, K3; KMOVW (AX), K1; VMOVDQA32.Z Z12, K1, Z1; \
	VPCMPD $4, (DI), Z1, K3, K2; VMOVDQU32 Z1, K2, (DI)

// PREFETCHW fetches the cache line at an offset from AX, for writing. The assembler does not know it.
#define PREFETCHW(offset) BYTE $0x0f; BYTE $0x0d; BYTE $0x88; LONG $offset
#define GAMES_AHEAD 6

// The frame has the pellets' bits, and then the end of the games, the next mask, and the pellets' offset in a row.
#define END 128
#define MASKS 136
#define PELLETS 144

// func writeVectorsAVX(job *vectorJob, wide bool) (harmless uint64)
//
// R8 is the job, R10 the spots, R11 the cells in sight, R12 the level, R13 the
// row, R14 the headings and R15 the game's bit.
TEXT ·writeVectorsAVX(SB), NOSPLIT, $152-24
	MOVQ   job+0(FP), R8
	MOVQ   $0, harmless+16(FP)
	MOVQ   vectorJob_games(R8), R9
	IMUL3Q $game__size, (vectorJob_games+8)(R8), AX
	ADDQ   R9, AX
	MOVQ   AX, END(SP)
	MOVQ   vectorJob_masks(R8), AX
	MOVQ   AX, MASKS(SP)
	IMUL3Q $(4*const_ghostNumbers), vectorJob_ghosts(R8), AX
	ADDQ   $(4*const_pacmanNumbers), AX
	MOVQ   AX, PELLETS(SP)
	MOVQ   vectorJob_observations(R8), R13
	LEAQ   ·ghostHeadings(SB), R14
	MOVL   $1, R15
	CONSTANTS
	VXORPS Y6, Y6, Y6
	CMPB   wide+8(FP), $0
	JEQ    more
	VPBROADCASTD zeroOne<>+4(SB), Z12
	JMP    more

game:
	// If a reader on another core has the rows in its cache, each store would wait to take a line
	// back. So ask early for those of a later game that will change: Pac-Man's, and seen ghosts'.
	IMUL3Q $(4*GAMES_AHEAD), vectorJob_size(R8), AX
	ADDQ   R13, AX
	PREFETCHW(0); PREFETCHW(63)
	CMPQ   vectorJob_stride(R8), $0
	JNE    level
	PREFETCHW(127); PREFETCHW(191); PREFETCHW(223)

level:
	MOVQ   WORLD(world_level), SI
	MOVQ   const_levelNumberAt(SI), SI
	IMUL3Q $vectorLevel__size, SI, R12
	ADDQ   vectorJob_levels(R8), R12
	MOVL   WORLD(world_pacman), R11
	IMULQ  vectorJob_stride(R8), R11
	MOVQ   vectorLevel_sight(R12), AX
	LEAQ   8(AX)(R11*8), R11

	// Pac-Man. Later stores overwrite the spare lanes of earlier ones.
	MOVQ        R13, DI
	MOVL        WORLD(world_pelletsLeft), AX
	ADDL        WORLD(world_powerLeft), AX
	VMOVD       AX, X1
	VPINSRD     $1, SI, X1, X1
	VPINSRD     $2, CLOCK(const_fruitTicksAt), X1, X1
	MOVBLZX     CLOCK(const_phaseAt), AX
	RORL        $1, AX                                // an odd phase becomes very large
	CMPL        AX, vectorLevel_scatterPhases(R12)
	SBBL        AX, AX
	VPINSRD     $3, AX, X1, X1
	VPINSRD     $2, CLOCK(const_powerTicksAt), X6, X0
	VPINSRW     $6, WORLD(world_lives), X0, X0
	VINSERTI128 $1, X1, Y0, Y0
	VPMINUD     vectorLevel_most(R12), Y0, Y0
	VCVTDQ2PS   Y0, Y0
	VDIVPS      vectorLevel_divisors(R12), Y0, Y0
	VMOVUPS     Y0, 32(DI)
	MOVQ        vectorLevel_spots(R12), R10
	IMUL3L      $spot__size, WORLD(world_pacman), AX
	MOVBLZX     WORLD(world_heading), BX
	SHLL        $5, BX
	VMOVUPS     12(R14)(BX*1), X0
	VMOVUPS     X0, 8(DI)
	MOVQ        (spot_ghost+4)(R10)(AX*1), BX
	MOVQ        BX, (DI)
	VMOVUPS     spot_open(R10)(AX*1), X0
	VMOVUPS     X0, 24(DI)
	MOVQ        MASKS(SP), DX
	MOVL        spot_mask(R10)(AX*1), BX
	MOVL        BX, (DX)
	MOVB        $1, 4(DX)                             // Stop is always legal
	ADDQ        $5, MASKS(SP)
	VBLENDPS    $6, spot_ghost(R10)(AX*1), X6, X2     // 0, x, y, 0
	ADDQ        $(4*const_pacmanNumbers), DI

	// The ghosts: SI is the next, and CX counts them down. DX gathers their Scared and Status.
	LEAQ  WORLD(world_ghosts), SI
	MOVQ  vectorLevel_ghosts(R12), CX
	XORL  DX, DX
	TESTQ CX, CX
	JZ    spare

ghost:
	MOVLQSX ghostState_Cell(SI), AX
	MOVQ    AX, BX
	SARQ    $6, BX
	MOVQ    (R11)(BX*8), BX
	BTQ     AX, BX
	JCC     unseen
	IMULQ   $spot__size, AX
	VMOVUPS spot_ghost(R10)(AX*1), X0
	VSUBPS  X2, X0, X0
	MOVBLZX ghostState_Heading(SI), AX
	SHLL    $5, AX
	VORPS   (R14)(AX*1), Y0, Y0
	VMOVUPS Y0, (DI)
	MOVWLZX ghostState_Wait(SI), AX
	MOVQ    (vectorLevel_waits+8)(R12), BX
	DECL    BX
	CMPL    AX, BX
	CMOVLHI BX, AX
	MOVQ    vectorLevel_waits(R12), BX
	MOVQ    (BX)(AX*8), AX
	MOVQ    AX, 32(DI)
	ORL     ghostState_Scared(SI), DX

next:
	ADDQ $ghostState__size, SI
	ADDQ $(4*const_ghostNumbers), DI
	DECQ CX
	JNZ  ghost

spare:
	MOVQ vectorJob_ghosts(R8), CX
	SUBQ vectorLevel_ghosts(R12), CX
	JNZ  missing

written:
	XORL    AX, AX
	TESTL   $0x0002ffff, DX // any Scared, or the bit of Returning in the next byte
	CMOVQNE R15, AX
	ORQ     AX, harmless+16(FP)

	// The pellets. A world numbers them from 1, so its bits move down by one.
	MOVQ  vectorJob_items(R8), CX
	TESTQ CX, CX
	JZ    advance
	MOVQ  PELLETS(SP), DI
	ADDQ  R13, DI
	MOVQ  vectorJob_cellWords(R8), BX
	LEAQ  (R11)(BX*8), BX
	CMPB  wide+8(FP), $0
	JEQ   narrow

	VPSRLQ     $1, WORLD(world_items+const_inlineItemsAt), Z0
	VPSLLQ     $63, WORLD(world_items+const_inlineItemsAt+8), Z1
	VPTERNLOGQ $0xa8, (BX), Z1, Z0 // (Z0 | Z1) & seen

	// Begin at a cache line, DX numbers early. The bits move up by as many.
	MOVL    DI, DX
	ANDQ    $-64, DI
	ANDL    $63, DX
	SHRL    $2, DX
	ADDQ    DX, CX
	MOVL    $64, AX
	SUBL    DX, AX
	VMOVD   DX, X2
	VMOVD   AX, X3
	VALIGNQ $7, Z6, Z0, Z1
	VPSLLQ  X2, Z0, Z0
	VPSRLQ  X3, Z1, Z1
	VPORQ   Z1, Z0, Z0
	LEAQ    63(SP), AX
	ANDQ    $-64, AX
	VMOVDQA64 Z0, (AX)
	MOVL    $-1, BX
	SHLXL   DX, BX, BX
	SUBQ    $16, CX
	JLE     lastLine
	DIFFER_IN(BX)
	MOVL    $-1, BX
	ADDQ    $2, AX
	ADDQ    $64, DI
	SUBQ    $(7*16), CX
	JLE     fewLines

sevenLines:
	DIFFER(0); DIFFER(1); DIFFER(2); DIFFER(3); DIFFER(4); DIFFER(5); DIFFER(6)
	ADDQ $(7*2), AX
	ADDQ $(7*64), DI
	SUBQ $(7*16), CX
	JGT  sevenLines

fewLines:
	ADDQ $(6*16), CX
	JLE  lastLine

line:
	DIFFER(0)
	ADDQ $2, AX
	ADDQ $64, DI
	SUBQ $16, CX
	JGT  line

lastLine: // it has CX + 16 numbers
	ADDL  $16, CX
	BZHIL CX, BX, BX
	DIFFER_IN(BX)

advance:
	ADDQ    R15, R15
	MOVQ    vectorJob_size(R8), AX
	LEAQ    (R13)(AX*4), R13
	ADDQ    $game__size, R9

more:
	CMPQ R9, END(SP)
	JNE  game
	VZEROUPPER
	RET

unseen: // most often its numbers are 0 already
	VMOVDQU (DI), Y0
	VPOR    8(DI), Y0, Y0
	VPTEST  Y0, Y0
	JZ      next
	VMOVUPS Y6, (DI)
	VMOVQ   X6, 32(DI)
	JMP     next

missing: // this level has fewer ghosts than another
	VMOVUPS Y6, (DI)
	VMOVQ   X6, 32(DI)
	ADDQ    $(4*const_ghostNumbers), DI
	DECQ    CX
	JNZ     missing
	JMP     written

#define ITEM_WORDS(offset) \
	VMOVDQU WORLD(world_items+const_inlineItemsAt+offset), Y0; VPSRLQ $1, Y0, Y0; \
	VMOVDQU WORLD(world_items+const_inlineItemsAt+offset+8), Y1; VPSLLQ $63, Y1, Y1; \
	VPOR Y1, Y0, Y0; VMOVDQU Y0, offset(SP)

narrow:
	ITEM_WORDS(0)
	ITEM_WORDS(32)
	MOVQ SP, AX
	EXPAND
	JMP  advance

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
