package shaderstat.passes.measure.select;

import shaderstat.ir.Op;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/** Selects the instructions for control flow: branches, the execution mask, and the copies that phis leave. */
final class ControlSelection {
    /** No branch skips a divergent side of this many plain instructions or fewer: running them masked is as fast. */
    private static final int SHORT_SIDE = 4;

    private final Listing listing;
    private final Placement placement;
    private final Combiner combiner;
    private final Schedule schedule;
    private final boolean[] kills;
    private final AluSelection alu;
    private final InstrCounter tally;

    private boolean discards;

    /** The instructions and the accesses so far at the last marker. */
    private long instrsAtMarker;

    private long accessesAtMarker;
    private int lastMarker;

    ControlSelection(AnalysedShader program, AluSelection alu, InstrCounter tally) {
        listing = program.listing();
        placement = program.placement();
        combiner = program.combiner();
        schedule = program.schedule();
        kills = program.liveness().kills;
        this.alu = alu;
        this.tally = tally;
    }

    void selectDiscard() {
        tally.add(Sequence.DISCARD);
        if (!discards) {
            discards = true;
            tally.add(Sequence.EARLY_EXIT);
        }
    }

    void select(int marker) {
        int owner = listing.owners[marker];
        if (listing.kinds[marker].isEdge()) {
            copyToPhis(marker);
        }
        switch (listing.kinds[marker]) {
            case IF -> openIf(marker);
            case ELSE -> closeSide(owner, owner);
            case END_IF -> closeIf(marker, owner);
            case LOOP -> {
                if (placement.isDivergent(marker)) {
                    tally.add(Sequence.DIVERGENT_LOOP);
                }
            }
            case END_LOOP -> tally.branches(listing.followsJump(marker) ? 0 : 1);
            case BREAK, CONTINUE -> {
                if (placement.isDivergent(marker)) {
                    tally.add(Sequence.DIVERGENT_JUMP);
                } else if (!isEmptySince(listing.regions[marker])) {
                    // Else the if's own branch goes straight to the target.
                    tally.branches(1);
                }
            }
            case EXIT -> tally.add(Sequence.PROGRAM_END);
            default -> {}
        }
        if (listing.kinds[marker] != EntryKind.BREAK && listing.kinds[marker] != EntryKind.CONTINUE) {
            lastMarker = marker;
            instrsAtMarker = tally.instrs;
            accessesAtMarker = tally.vmem + tally.smem;
        }
    }

    private boolean isEmptySince(int opener) {
        return lastMarker == opener && tally.instrs == instrsAtMarker;
    }

    private void openIf(int marker) {
        if (placement.isDivergent(marker)) {
            tally.add(Sequence.DIVERGENT_IF);
            return;
        }
        // A branch reads the scalar condition bit, which holds only the latest scalar result.
        int condition = listing.operand(marker, 0);
        boolean inConditionBit =
                placement.units[condition] == Unit.SALU && schedule.steps[condition] == schedule.steps[marker] - 1;
        tally.salu(inConditionBit ? 0 : 1);
        tally.branches(1);
    }

    /** Adds the branch that skips a divergent side when no lane takes it. */
    private void closeSide(int branch, int opener) {
        boolean isShort = lastMarker == opener
                && tally.instrs - instrsAtMarker <= SHORT_SIDE
                && tally.vmem + tally.smem == accessesAtMarker;
        if (placement.isDivergent(branch) && !isShort) {
            tally.branches(1);
        }
    }

    private void closeIf(int marker, int branch) {
        int middle = listing.middles[branch];
        boolean hasElse = !isEmptySince(middle);
        boolean hasThen = schedule.steps[middle] > schedule.steps[branch] + 1 || listing.arity(middle) > 0;
        if (!placement.isDivergent(branch)) {
            tally.branches(hasThen && hasElse && !listing.followsJump(middle) && !listing.followsJump(marker) ? 1 : 0);
            return;
        }
        closeSide(branch, middle);
        if (hasThen && hasElse) {
            tally.add(Sequence.DIVERGENT_ELSE);
        }
        if (needsMaskAfter(marker)) {
            tally.add(Sequence.DIVERGENT_END);
        }
    }

    /** Nothing needs the old mask back if the program ends here, or a divergent side, whose end sets the mask anyway. */
    private boolean needsMaskAfter(int end) {
        int step = schedule.steps[end] + 1;
        while (listing.ops[schedule.order[step]] == Op.PHI) {
            step++;
        }
        int next = schedule.order[step];
        EntryKind kind = listing.kinds[next];
        return kind != EntryKind.EXIT
                && !((kind == EntryKind.ELSE || kind == EntryKind.END_IF)
                        && placement.isDivergent(listing.owners[next]));
    }

    /** An operand shares its phi's register, and needs no copy, if it is in the same file and dies on the edge. */
    private void copyToPhis(int edge) {
        int phi = listing.landing(edge);
        for (int slot = listing.from[edge]; slot < listing.to[edge]; slot++, phi++) {
            int value = listing.operands[slot];
            if (listing.ops[value] == Op.UNDEF || !combiner.isNeeded(phi)) {
                continue;
            }
            boolean shares = kills[slot] && placement.inVgpr(value) == placement.inVgpr(phi);
            if (listing.bits[phi] == 1 && placement.isDivergent(phi)) {
                // Each edge merges its own lanes into the mask.
                tally.salu(listing.isConstant(value) || listing.kinds[edge] == EntryKind.LOOP ? 1 : 2);
            } else if (!shares && placement.inVgpr(phi)) {
                alu.copy(value);
            } else if (!shares) {
                tally.salu(1);
            }
        }
    }
}
