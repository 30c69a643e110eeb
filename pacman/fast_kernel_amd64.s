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

// These are constants of package mazes.
#define STOP 4
#define DIRECTIONS 15
#define POWER_PELLET 2

// DI is the world, and SI its level.
#define CLOCK(field) (World_clocks+field)(DI)
#define HOUSE(field) CLOCK(clocks_house+field)
#define BOARD(field) (level_board+field)(SI)
#define PACE(field) (level_pace+field)(SI)
#define RULE(field) (level_rules+field)(SI)
#define KERNEL(field) (level_kernel+field)(SI)
#define GROUP(field) (field)(R12)

// The frame has the offsets of a group's rows, its plans, where its answers begin,
// new values for the world, and the new ghosts of the groups after the first.
#define ROWS 0
#define PLANS 16
#define ANSWERS 32
#define SCORE 64
#define PHASE_TICKS 72
#define IDLE_TICKS 76
#define GHOSTS 80

// TRANSPOSE turns four ghosts into their four words in X0 to X3, or back.
#define TRANSPOSE(a, b, c, d) \
	VPUNPCKLDQ b, a, X8; VPUNPCKHDQ b, a, X9; VPUNPCKLDQ d, c, X10; VPUNPCKHDQ d, c, X11; \
	VPUNPCKLQDQ X10, X8, X0; VPUNPCKHQDQ X10, X8, X1; VPUNPCKLQDQ X11, X9, X2; VPUNPCKHQDQ X11, X9, X3

#define BROADCAST(from, to) VMOVD from, to; VPSHUFD $0, to, to

// WORLD_GROUP and FRAME_GROUP shift the world and the frame, so that the group's ghosts come first.
#define WORLD_GROUP MOVQ GROUP(kernelGroup_offset), AX; ADDQ DI, AX
#define FRAME_GROUP MOVQ GROUP(kernelGroup_offset), BX; ADDQ SP, BX
#define GHOST(i, world) (World_ghosts+i*GhostState__size)(world)
#define NEW_GHOST(i) (GHOSTS+i*GhostState__size)(BX)

// FIND_ROWS is rowIndex, in bytes.
#define FIND_ROWS \
	VPSLLD $2, X0, X8; VPSRLD $16, X3, X9; VPADDD X0, X8, X8; VPADDD X9, X8, X8; \
	VPMINUD GROUP(kernelGroup_lastRows), X8, X8; VPSLLD $6, X8, X8; VMOVDQU X8, ROWS(SP)

// ROW puts the address of ghost i's row in AX.
#define ROW(i) MOVL (ROWS+4*i)(SP), AX; ADDQ GROUP(kernelGroup_tables+8*i), AX

// SITUATION is situationOf and first. It turns a ghost's answers in DX into the address of
// this situation's choice 0, or declines if it has no table yet. On amd64 a plain load is
// atomic, so another goroutine may be adding answers.
// Rotating the phase halves an even one, which scatters, and makes an odd one very large.
#define STRIDE(field) (answerTable_answerStrides+field)(DX)
#define SITUATION \
	MOVQ answers_table(DX), DX; MOVL STRIDE(answerStrides_pacman), AX; TESTL AX, AX; JZ decline; IMULL R10, AX; \
	MOVL STRIDE(answerStrides_heading), R14; IMULL R9, R14; ADDL R14, AX; \
	MOVBLZX CLOCK(clocks_phase), R14; RORL $1, R14; CMPL R14, KERNEL(kernelLevel_scatterPhases); \
	SBBL R14, R14; ANDL STRIDE(answerStrides_scatter), R14; ADDL R14, AX; \
	MOVQ answerTable_words(DX), DX; ADDQ AX, DX

// RECALL puts in AX what ghost BX has answered in its row, or declines if that is not known.
#define RECALL \
	MOVQ GROUP(kernelGroup_answers)(BX*8), DX; SITUATION; \
	MOVL ROWS(SP)(BX*4), AX; ADDQ GROUP(kernelGroup_tables)(BX*8), AX; MOVL (4*const_choiceColumn)(AX), AX; \
	MOVBLZX (DX)(AX*1), AX; SUBL $const_answered, AX; JLT decline

// These put ghost i's move in X6. BY_DICE takes the tick's random number in DX, and puts the corridors in X7.
#define BY_DICE(i) \
	ROW(i); MOVQ GROUP(kernelGroup_multipliers+8*i), BX; IMULQ DX, BX; SHRQ $32, BX; LEAQ (BX)(BX*2), BX; SHRQ $30, BX; \
	VPINSRD $i, (AX)(BX*4), X6, X6; VPINSRD $i, (4*const_corridorsColumn)(AX), X7, X7
#define BY_PLAN(i) ROW(i); MOVL (PLANS+4*i)(SP), BX; VPINSRD $i, (AX)(BX*4), X6, X6
#define BY_ANSWER(i) \
	ROW(i); MOVL (4*const_choiceColumn)(AX), BX; ADDQ (ANSWERS+8*i)(SP), BX; MOVBLZX (BX), BX; \
	ANDL $31, BX; MOVBLZX KERNEL(kernelLevel_answerColumns)(BX*1), BX; VPINSRD $i, (AX)(BX*4), X6, X6
#define FIND_ANSWERS(i) MOVQ GROUP(kernelGroup_answers+8*i), DX; SITUATION; MOVQ DX, (ANSWERS+8*i)(SP)

// INSERT puts AX in lane BX of a register, which must be 0. Then it clears the lowest bit of CX.
#define INSERT(lanes) \
	BROADCAST(AX, X8); LEAQ oneLane<>+12(SB), AX; SHLL $2, BX; SUBQ BX, AX; \
	VPAND (AX), X8, X8; VPOR X8, lanes, lanes; \
	LEAL -1(CX), AX; ANDL AX, CX

// The four words from byte 12 - 4i on are a mask for lane i.
DATA oneLane<>+12(SB)/4, $0xffffffff
GLOBL oneLane<>(SB), RODATA|NOPTR, $28

// func tryUsualStep(w *World, move mazes.Move, seed uint64) (played bool)
TEXT ·tryUsualStep(SB), NOSPLIT, $336-25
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
	MOVQ    R12, SCORE(SP)
	MOVL    RULE(Rules_Pacman+PacmanRules_PelletDelay), R13
	TESTL   R13, R13
	JZ      period   // so that the ghosts need not wait for R11
	IMULL   R11, R13

period:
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
	MOVBLZX HOUSE(house_usesGlobal), R15
	MOVBLZX HOUSE(house_pastLimit), BX
	TESTL   R15, R15
	CMOVLNE AX, BX
	CMPL    AX, BX
	JNE     decline                                   // the personal counter is another ghost's
	LEAL    (R15)(AX*2), AX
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

	// R12 is the group, from the last to the first. X0 has its ghosts' Cell, X1 Memory, X12 Wait and
	// Scared, and X3 Status, Reversing, Heading and Between. Any bit in X5 is a reason to decline.
ghosts:
	MOVQ KERNEL(kernelLevel_lastGroup), R12
	BROADCAST(R10, X13)

group:
	WORLD_GROUP
	VMOVDQU  GHOST(0, AX), X0
	VMOVDQU  GHOST(2, AX), X2
	TRANSPOSE(X0, GHOST(1, AX), X2, GHOST(3, AX))
	BROADCAST(R13, X8)
	VPAND    GROUP(kernelGroup_waitBits), X8, X8
	VPSUBW   X8, X2, X12
	VPCMPEQD X13, X0, X5                         // a ghost is in Pac-Man's cell
	VPSRLD   $24, X3, X8
	VPOR     X8, X5, X5                          // or between cells
	CMPB     KERNEL(kernelLevel_way), $const_byAnswer
	JEQ      findAnswers

	// In a round, each ghost that is due makes a move. X4 marks
	// those ghosts. Any bit in X14 is a reason to decline if the ghost is due.
round:
	VPSLLD   $16, X12, X4
	VPSRAD   $31, X4, X4
	VPBLENDW $0xaa, X12, X3, X14 // it is not walking normally
	FIND_ROWS
	VPXOR    X6, X6, X6
	CMPB     KERNEL(kernelLevel_way), $const_byPlan
	JEQ      byPlan
	JHI      byAnswer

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
	VPOR  X2, X14, X14            // the number is only for a Wait that was 0 before the step

	VBROADCASTSS tile_corridors(R8), X8
	VPCMPEQW     X8, X7, X7
	VPSRAD       $31, X6, X8          // unlessSeen
	VPAND        X4, X8, X8
	VPTEST       X8, X7
	JNZ          watchers

walk:
	VPXOR     X8, X8, X8
	VPCMPEQD  X8, X6, X8                         // its move is not in the table
	VPOR      X8, X14, X14
	VPAND     X4, X14, X14
	VPOR      X14, X5, X5
	VPAND     cellBits<>(SB), X6, X8
	VBLENDVPS X4, X8, X0, X0
	VPAND     headingBits<>(SB), X6, X8
	VBLENDVPS X4, X8, X3, X3
	VPAND     GROUP(kernelGroup_periods), X4, X8
	VPADDW    X8, X12, X12
	VPCMPEQD  X13, X0, X8                        // a ghost has reached Pac-Man
	VPOR      X8, X5, X5
	VPTEST    X5, X5
	JNZ       decline

	// CX has a bit for each ghost that has arrived at a choice. Its new plan is a remembered answer.
	VPSLLD    $6, X6, X8 // mustChoose becomes the sign bit
	VPAND     X4, X8, X8
	VMOVMSKPS X8, CX
	TESTL     CX, CX
	JNZ       choices

planned:
	VPSLLD    $16, X12, X8
	VMOVMSKPS X8, CX
	TESTL     CX, CX
	JNZ       anotherRound
	TRANSPOSE(X0, X1, X12, X3)
	CMPQ      GROUP(kernelGroup_offset), $0
	JNE       anotherGroup

	// The step is usual, so write it.
	VMOVDQU X0, GHOST(0, DI)
	VMOVDQU X1, GHOST(1, DI)
	VMOVDQU X2, GHOST(2, DI)
	VMOVDQU X3, GHOST(3, DI)
	CMPQ    R12, KERNEL(kernelLevel_lastGroup)
	JNE     laterGroups

pacman:
	MOVL    R10, World_pacman(DI)
	MOVB    R9, World_heading(DI)
	MOVQ    SCORE(SP), AX
	MOVQ    AX, World_score(DI)
	INCQ    World_steps(DI)
	ADDQ    R13, World_tick(DI)
	SUBL    R11, World_pelletsLeft(DI)
	MOVL    tile_slot(R8), CX
	MOVQ    R11, AX
	SHLQ    CX, AX
	SHRL    $6, CX
	XORQ    AX, (World_items+itemSet_inline)(DI)(CX*8)
	MOVQ    R11, AX                                   // the events are empty but for Ate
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

	// CX has a bit for each ghost that sees Pac-Man. Its move is a remembered answer.
watchers:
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
	ADDQ    GROUP(kernelGroup_offset), DX
	IMUL3L  $tile__size, (World_ghosts+GhostState_Cell)(DI)(DX*1), DX
	ADDQ    BOARD(board_tiles), DX
	MOVL    tile_next(DX)(AX*4), DX
	SHLL    $16, AX
	LEAL    const_inTable(AX)(DX*1), AX
	INSERT(X6)
	JNZ     nextWatcher
	JMP     walk

byAnswer:
	BY_ANSWER(0)
	BY_ANSWER(1)
	BY_ANSWER(2)
	BY_ANSWER(3)
	JMP walk

byPlan:
	VPMINUD noPlan<>(SB), X1, X8
	VMOVDQU X8, PLANS(SP)
	BY_PLAN(0)
	BY_PLAN(1)
	BY_PLAN(2)
	BY_PLAN(3)
	VPANDN  X1, X4, X1
	JMP     walk

findAnswers:
	FIND_ANSWERS(0)
	FIND_ANSWERS(1)
	FIND_ANSWERS(2)
	FIND_ANSWERS(3)
	JMP round

choices:
	FIND_ROWS

nextChoice:
	BSFL CX, BX
	RECALL
	INSERT(X1)
	JNZ  nextChoice
	JMP  planned

anotherRound:
	CMPB KERNEL(kernelLevel_way), $const_byDice
	JEQ  decline                                // it would need another tick's random number
	JMP  round

anotherGroup:
	FRAME_GROUP
	VMOVDQU X0, NEW_GHOST(0)
	VMOVDQU X1, NEW_GHOST(1)
	VMOVDQU X2, NEW_GHOST(2)
	VMOVDQU X3, NEW_GHOST(3)
	SUBQ    $kernelGroup__size, R12
	JMP     group

#define COPY(i) VMOVDQU NEW_GHOST(i), X0; VMOVDQU X0, GHOST(i, AX)

laterGroups:
	ADDQ $kernelGroup__size, R12
	WORLD_GROUP
	FRAME_GROUP
	COPY(0); COPY(1); COPY(2); COPY(3)
	CMPQ R12, KERNEL(kernelLevel_lastGroup)
	JNE  laterGroups
	JMP  pacman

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
