//go:build !purego

// The AVX kernel. fast_kernel_amd64.go says what it plays. It writes to the
// world only at its end, so it can decline at any point before.

#include "go_asm.h"
#include "textflag.h"

#define LANES(name, value) \
	DATA name<>+0(SB)/4, $value; DATA name<>+4(SB)/4, $value; \
	DATA name<>+8(SB)/4, $value; DATA name<>+12(SB)/4, $value; \
	GLOBL name<>(SB), RODATA|NOPTR, $16

LANES(cellBits, 0x0000ffff)
LANES(headingBits, 0x00ff0000)
LANES(noPlan, const_stopColumn)

// Mazes has these constants.
#define STOP 4
#define DIRECTIONS 15
#define POWER_PELLET 2

// DI is the world, and SI its level.
#define CLOCK(field) (World_clocks+field)(DI)
#define HOUSE(field) CLOCK(clocks_house+field)
#define GHOST(i) (World_ghosts+i*GhostState__size)(DI)
#define BOARD(field) (level_board+field)(SI)
#define PACE(field) (level_pace+field)(SI)
#define RULE(field) (level_rules+field)(SI)
#define KERNEL(field) (level_kernel+field)(SI)
#define FAST(i, field) BOARD(board_fast+fastGroup_ghosts+i*fastGhost__size+field)

// The frame has the offsets of the ghosts' rows, their plans, and the new values of some clocks.
#define ROWS 0
#define PLANS 16
#define PHASE_TICKS 32
#define IDLE_TICKS 36

// TRANSPOSE turns four ghosts into their four words in X0 to X3, or back.
#define TRANSPOSE(a, b, c, d) \
	VPUNPCKLDQ b, a, X8; VPUNPCKHDQ b, a, X9; VPUNPCKLDQ d, c, X10; VPUNPCKHDQ d, c, X11; \
	VPUNPCKLQDQ X10, X8, X0; VPUNPCKHQDQ X10, X8, X1; VPUNPCKLQDQ X11, X9, X2; VPUNPCKHQDQ X11, X9, X3

#define BROADCAST(from, to) VMOVD from, to; VPSHUFD $0, to, to

// ROW puts the address of ghost i's row in AX.
#define ROW(i) MOVL (ROWS+4*i)(SP), AX; ADDQ KERNEL(kernelLevel_tables+8*i), AX

// BY_DICE puts ghost i's move in X6 and its corridors in X7. DX is the tick's random number.
#define BY_DICE(i) \
	ROW(i); \
	MOVQ FAST(i, fastGhost_multiplier), BX; IMULQ DX, BX; SHRQ $32, BX; \
	LEAQ (BX)(BX*2), BX; SHRQ $30, BX; \
	VPINSRD $i, (AX)(BX*4), X6, X6; \
	VPINSRD $i, (4*const_corridorsColumn)(AX), X7, X7

// BY_PLAN puts ghost i's move in X6.
#define BY_PLAN(i) ROW(i); MOVL (PLANS+4*i)(SP), BX; VPINSRD $i, (AX)(BX*4), X6, X6

// RECALL puts in AX what ghost BX has answered in its row, or declines if that is not known.
// On amd64 a plain load is atomic, so another goroutine may be adding answers.
#define STRIDE(field) (answerTable_answerStrides+field)(DX)
#define RECALL \
	MOVL ROWS(SP)(BX*4), AX; ADDQ KERNEL(kernelLevel_tables)(BX*8), AX; MOVL (4*const_choiceColumn)(AX), AX; \
	IMUL3Q $fastGhost__size, BX, DX; MOVQ FAST(0, fastGhost_answers)(DX*1), DX; MOVQ answers_table(DX), DX; \
	MOVL STRIDE(answerStrides_pacman), R14; IMULL R10, R14; ADDL R14, AX; \
	MOVL STRIDE(answerStrides_heading), R14; IMULL R9, R14; ADDL R14, AX; \
	MOVBLZX CLOCK(clocks_phase), R14; RORL $1, R14; CMPL R14, KERNEL(kernelLevel_scatterPhases); \
	SBBL R14, R14; ANDL STRIDE(answerStrides_scatter), R14; ADDL R14, AX; \
	MOVL AX, R14; SHRL $2, R14; CMPQ R14, (answerTable_words+8)(DX); JCC decline; \
	MOVQ answerTable_words(DX), DX; MOVBLZX (DX)(AX*1), AX; \
	SUBL $const_answered, AX; JLT decline

// INSERT puts AX in lane BX of a register, which must be 0. Then it clears the lowest bit of CX.
#define INSERT(lanes) \
	BROADCAST(AX, X8); LEAQ oneLane<>+12(SB), AX; SHLL $2, BX; SUBQ BX, AX; \
	VPAND (AX), X8, X8; VPOR X8, lanes, lanes; \
	LEAL -1(CX), AX; ANDL AX, CX

// The four words from byte 12 - 4i on are a mask for lane i.
DATA oneLane<>+12(SB)/4, $0xffffffff
GLOBL oneLane<>(SB), RODATA|NOPTR, $28

// func tryUsualStep(w *World, move mazes.Move, seed uint64) (played bool)
TEXT ·tryUsualStep(SB), NOSPLIT, $40-25
	MOVQ    w+0(FP), DI
	MOVQ    World_level(DI), SI
	MOVL    World_pelletsLeft(DI), AX
	CMPL    AX, KERNEL(kernelLevel_fewestPellets)
	JLE     decline
	CMPL    CLOCK(clocks_powerTicks), $0
	JNE     decline
	MOVBLZX move+8(FP), CX
	CMPL    CX, $STOP
	JHI     decline
	MOVL    World_pacman(DI), AX
	CMPQ    AX, BOARD(board_tiles+8)
	JCC     decline

	// walkPacman: R8 is his new tile, R9 his heading and R10 his cell.
	MOVQ    BOARD(board_tiles), R8
	IMUL3Q  $tile__size, AX, AX
	ADDQ    R8, AX
	MOVBLZX World_heading(DI), R9
	MOVBLZX tile_exits(AX), BX
	BTL     CX, BX
	CMOVLCS CX, R9
	CMPB    RULE(Rules_Pacman+PacmanRules_KeepsGoing), $0
	CMOVLNE R9, CX
	MOVL    tile_next(AX)(CX*4), R10
	IMUL3Q  $tile__size, R10, AX
	ADDQ    AX, R8

	// eat: R11 is 1 for a pellet and else 0, R12 is the new score and R13 the ticks that pass.
	MOVL    tile_slot(R8), CX
	MOVL    CX, AX
	SHRL    $6, AX
	MOVQ    (World_items+itemSet_inline)(DI)(AX*8), AX
	BTQ     CX, AX
	SBBL    R11, R11
	MOVBLZX tile_item(R8), AX
	ANDL    AX, R11
	TESTL   $POWER_PELLET, R11
	JNZ     decline
	MOVQ    RULE(Rules_Scores+Scores_Pellet), R12
	IMULQ   R11, R12
	ADDQ    RULE(Rules_Scores+Scores_Step), R12
	ADDQ    World_score(DI), R12
	MOVL    RULE(Rules_Pacman+PacmanRules_PelletDelay), R13
	IMULL   R11, R13
	ADDL    PACE(Pace_Pacman), R13

	// runClocks, where it only counts. R15 leads from the house's personal counter to the one in use.
	CMPB  level_hasClocks(SI), $0
	JEQ   ghosts
	CMPL  CLOCK(clocks_fruitTicks), $0
	JNE   decline
	MOVL  World_pelletsLeft(DI), AX
	ADDL  World_powerLeft(DI), AX
	ANDL  $(const_chunkSlots-1), AX
	TESTB R11, KERNEL(kernelLevel_fruitAt)(AX*1)
	JNZ   decline
	MOVL  CLOCK(clocks_phaseTicks), AX
	TESTL AX, AX
	JZ    house
	SUBL  R13, AX
	JLE   decline

house:
	MOVL    AX, PHASE_TICKS(SP)
	MOVWLZX HOUSE(house_waiting), AX
	TESTL   AX, AX
	JZ      extraLife
	BSFL    AX, AX                                    // the first ghost that waits
	CMPL    AX, $const_groupSize
	JGE     decline
	MOVBLZX HOUSE(house_usesGlobal), R15
	MOVBLZX HOUSE(house_pastLimit), BX
	TESTL   R15, R15
	CMOVLNE AX, BX
	CMPL    AX, BX
	JNE     decline
	LEAL    (AX)(R15*4), AX
	IMUL3L  $(house_globalCount-house_personalCount), R15, R15
	MOVBLZX HOUSE(house_personalCount)(R15*1), BX
	MOVBLZX KERNEL(kernelLevel_releaseAt)(AX*1), AX
	ADDL    R11, BX
	CMPL    BX, AX
	JGE     decline
	MOVL    CLOCK(clocks_idleTicks), AX
	ADDL    R13, AX
	LEAL    -1(R11), BX
	ANDL    BX, AX                                    // a pellet starts it again
	CMPL    AX, PACE(Pace_ReleaseIdle)
	JGE     decline
	MOVL    AX, IDLE_TICKS(SP)

extraLife:
	MOVQ  RULE(Rules_Scores+Scores_ExtraLifeAt), AX
	TESTQ AX, AX
	JZ    ghosts
	CMPQ  R12, AX
	JLT   ghosts
	CMPB  CLOCK(clocks_extraLifeGiven), $0
	JEQ   decline

	// X0 has the ghosts' Cell, X1 Memory, X2 Wait and Scared, and X3 Status, Reversing,
	// Heading and Between. X4 marks those that are due. Any bit in X5 is a reason to decline.
ghosts:
	VMOVDQU   GHOST(0), X0
	VMOVDQU   GHOST(2), X2
	TRANSPOSE(X0, GHOST(1), X2, GHOST(3))
	BROADCAST(R13, X8)
	VPAND     KERNEL(kernelLevel_waitBits), X8, X8
	VPSUBW    X8, X2, X12                        // the new waits
	VPSLLD    $16, X12, X4
	VPSRAD    $31, X4, X4
	BROADCAST(R10, X13)
	VPCMPEQD  X13, X0, X5                        // a ghost is in Pac-Man's cell
	VPSRLD    $24, X3, X8
	VPOR      X8, X5, X5                         // or between cells
	VPBLENDW  $0xaa, X2, X3, X14                 // what keeps a ghost from walking normally, if it is due

	VPSLLD  $2, X0, X8                         // rowIndex
	VPSRLD  $16, X3, X9
	VPADDD  X0, X8, X8
	VPADDD  X9, X8, X8
	VPMINUD KERNEL(kernelLevel_lastRows), X8, X8
	VPSLLD  $6, X8, X8
	VMOVDQU X8, ROWS(SP)
	VPXOR   X6, X6, X6
	CMPB    BOARD(board_usualWay), $const_byDice
	JNE     byPlan

	MOVQ  $0x9e3779b97f4a7c15, AX // streamOf
	IMULQ seed+16(FP), AX
	MOVQ  $0xa0761d6478bd642f, BX // randomAt
	IMULQ World_tick(DI), BX
	ADDQ  BX, AX
	MOVQ  $0xe7037ed1a0b428db, DX
	XORQ  AX, DX
	MULQ  DX
	XORQ  AX, DX
	VPXOR X7, X7, X7
	BY_DICE(0)
	BY_DICE(1)
	BY_DICE(2)
	BY_DICE(3)
	VPOR  X2, X14, X14            // the number is only for a wait of 0

	VBROADCASTSS tile_corridors(R8), X8
	VPCMPEQW     X8, X7, X7
	VPSRAD       $31, X6, X8          // unlessSeen
	VPAND        X4, X8, X8
	VPTEST       X8, X7
	JZ           walk

	// CX has a bit for each ghost that sees Pac-Man. Its move is a remembered answer.
	VPAND     X8, X7, X7
	VPXOR     X8, X8, X8
	VPCMPEQD  X8, X7, X7
	VPAND     X7, X6, X6
	VMOVMSKPS X7, CX
	XORL      $const_wholeGroup, CX

nextWatcher:
	BSFL    CX, BX
	RECALL
	LEAL    -1(AX), DX
	TESTL   AX, DX
	JNZ     decline                                    // it picks among several
	TESTL   $DIRECTIONS, AX
	JZ      decline
	BSFL    AX, AX
	IMUL3L  $GhostState__size, BX, DX
	IMUL3L  $tile__size, (World_ghosts+GhostState_Cell)(DI)(DX*1), DX
	ADDQ    BOARD(board_tiles), DX
	MOVL    tile_next(DX)(AX*4), DX
	SHLL    $16, AX
	LEAL    const_inTable(AX)(DX*1), AX
	INSERT(X6)
	JNZ     nextWatcher
	JMP     walk

byPlan:
	VPMINUD noPlan<>(SB), X1, X8
	VMOVDQU X8, PLANS(SP)
	BY_PLAN(0)
	BY_PLAN(1)
	BY_PLAN(2)
	BY_PLAN(3)
	VPANDN  X1, X4, X1

	// X6 has the moves.
walk:
	VPXOR     X8, X8, X8
	VPCMPEQD  X8, X6, X8                          // a move is not in the table
	VPOR      X8, X14, X14
	VPAND     X4, X14, X14
	VPOR      X14, X5, X5
	VPAND     cellBits<>(SB), X6, X8
	VBLENDVPS X4, X8, X0, X0
	VPAND     headingBits<>(SB), X6, X8
	VBLENDVPS X4, X8, X3, X3
	VPAND     KERNEL(kernelLevel_periods), X4, X8
	VPADDW    X8, X12, X2
	VPCMPEQD  X13, X0, X8                         // a ghost has reached Pac-Man
	VPOR      X8, X5, X5
	VPSLLD    $16, X2, X8
	VPSRLD    $31, X8, X8                         // or is due again
	VPOR      X8, X5, X5
	VPTEST    X5, X5
	JNZ       decline

	VPSLLD    $6, X6, X8 // mustChoose becomes the sign bit
	VPAND     X4, X8, X8
	VMOVMSKPS X8, CX
	TESTL     CX, CX
	JNZ       recall

commit:
	TRANSPOSE(X0, X1, X2, X3)
	VMOVDQU X0, GHOST(0)
	VMOVDQU X1, GHOST(1)
	VMOVDQU X2, GHOST(2)
	VMOVDQU X3, GHOST(3)
	MOVL    R10, World_pacman(DI)
	MOVB    R9, World_heading(DI)
	MOVQ    R12, World_score(DI)
	INCQ    World_steps(DI)
	ADDQ    R13, World_tick(DI)
	SUBL    R11, World_pelletsLeft(DI)
	MOVL    tile_slot(R8), CX
	MOVQ    R11, AX
	SHLQ    CX, AX
	SHRL    $6, CX
	XORQ    AX, (World_items+itemSet_inline)(DI)(CX*8)
	MOVQ    R11, AX
	SHLQ    $(8*Events_Ate), AX
	MOVQ    AX, World_events(DI)
	MOVL    $0, (World_events+8)(DI)
	MOVB    $1, played+24(FP)
	CMPB    level_hasClocks(SI), $0
	JEQ     done
	MOVL    PHASE_TICKS(SP), AX
	MOVL    AX, CLOCK(clocks_phaseTicks)
	CMPW    HOUSE(house_waiting), $0
	JEQ     done
	MOVL    IDLE_TICKS(SP), AX
	MOVL    AX, CLOCK(clocks_idleTicks)
	ADDB    R11, HOUSE(house_personalCount)(R15*1)

done:
	RET

decline:
	MOVB $0, played+24(FP)
	RET

	// CX has a bit for each ghost that has arrived at a choice. Its new plan is a remembered answer.
recall:
	VPSLLD  $2, X0, X8 // rowIndex
	VPSRLD  $16, X3, X9
	VPADDD  X0, X8, X8
	VPADDD  X9, X8, X8
	VPSLLD  $6, X8, X8
	VMOVDQU X8, ROWS(SP)

nextChoice:
	BSFL CX, BX
	RECALL
	INSERT(X1)
	JNZ  nextChoice
	JMP  commit

// func detectAVX() bool
TEXT ·detectAVX(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	MOVL $1, AX
	XORL CX, CX
	CPUID
	NOTL  CX
	TESTL $(1<<27|1<<28), CX // the processor has XGETBV and AVX
	JNZ   done
	XORL  CX, CX
	XGETBV
	NOTL  AX
	TESTL $6, AX             // the system saves the registers
	SETEQ ret+0(FP)

done:
	RET
