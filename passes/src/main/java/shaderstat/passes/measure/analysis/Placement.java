package shaderstat.passes.measure.analysis;

import java.util.Arrays;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * Divergence analysis, and what follows from it: which unit makes each value, and which register file holds it.
 *
 * <p>A uniform value may still be in a VGPR, since the scalar unit has no floats and cannot read VGPRs. Both facts only
 * ever turn from false to true, so a loop is walked again until its header's phis stand still.
 */
public final class Placement {
    private static final int DIVERGENT = 1;
    private static final int VECTOR = 2;
    private static final int PER_LANE = DIVERGENT | VECTOR;

    /**
     * A chain of phis needs a walk for each link, and a nest of loops one for each level. Once as much has been walked
     * again as this many times the shader, every loop's phis are taken to be divergent.
     */
    private static final int MAX_WALKS = 16;

    final Unit[] units;

    private final Listing listing;
    private final ShaderInfo info;
    private final InstructionSet instructions;
    private final PrivateArrays arrays;
    private final boolean scalarUnit;
    private final long inlinedPushConstants;

    /** For a marker, {@link #DIVERGENT} says that lanes part there: at an if, at a jump, or on leaving a loop. */
    private final byte[] states;

    /** By a region's opener: whether only some of the lanes that entered the innermost loop's iteration get there. */
    private final boolean[] partial;

    private final boolean[] continuesDiverge;
    private long rewalked;

    public Placement(Listing listing, ShaderInfo info, GpuModel gpu, PrivateArrays arrays) {
        this.listing = listing;
        this.info = info;
        this.arrays = arrays;
        instructions = gpu.instructions();
        scalarUnit = gpu.has(Feature.SCALAR_UNIT);
        inlinedPushConstants = PushConstants.inlined(listing, info.stage(), gpu);
        units = new Unit[listing.size()];
        states = new byte[listing.size()];
        partial = new boolean[listing.size()];
        continuesDiverge = new boolean[listing.size()];
    }

    public void place() {
        Arrays.fill(units, Unit.NONE);
        for (int entry = 0; entry < listing.size(); entry++) {
            if (listing.kind(entry) != EntryKind.INSTR) {
                entry = visitMarker(entry);
            } else if (listing.op(entry) != Op.PHI && !listing.isFloating(entry)) {
                visit(entry);
            }
        }
    }

    public Unit unit(int entry) {
        return units[entry];
    }

    public boolean isDivergent(int entry) {
        return (states[entry] & DIVERGENT) != 0;
    }

    /** A boolean never is: it is a mask of lanes, in SGPRs. */
    public boolean inVgpr(int entry) {
        return (states[entry] & VECTOR) != 0 && listing.bits(entry) != 1;
    }

    /** Returns the entry after which the walk goes on. */
    private int visitMarker(int marker) {
        int owner = listing.owner(marker);
        int region = listing.region(marker);
        boolean changed = listing.kind(marker).isEdge() && feedPhis(marker);
        switch (listing.kind(marker)) {
            case IF -> {
                states[marker] = (byte) (states[listing.operand(marker, 0)] & DIVERGENT);
                partial[marker] = partial[region] || isDivergent(marker);
                partial[listing.middle(marker)] = partial[marker];
            }
            case END_IF -> joinSides(owner);
            case BREAK -> {
                if (partial[region] || (continuesDiverge[owner] && region != listing.middle(owner))) {
                    states[marker] = DIVERGENT;
                    states[owner] = DIVERGENT;
                }
            }
            case CONTINUE -> {
                if (partial[region]) {
                    states[marker] = DIVERGENT;
                    continuesDiverge[owner] = true;
                    divergePhis(listing.landing(marker));
                }
            }
            case END_LOOP -> {
                if (changed) {
                    rewalked += marker - owner;
                    return rewalked > (long) MAX_WALKS * listing.size() ? giveUpOnLoops() : owner;
                }
                if (isDivergent(owner)) {
                    divergePhis(marker + 1);
                }
            }
            default -> {}
        }
        return marker;
    }

    private int giveUpOnLoops() {
        for (int entry = 0; entry < listing.size(); entry++) {
            if (listing.kind(entry) == EntryKind.LOOP) {
                divergePhis(entry + 1);
            }
        }
        return Listing.ENTRY;
    }

    private boolean feedPhis(int edge) {
        boolean changed = false;
        int phi = listing.landing(edge);
        for (int slot = listing.firstSlot(edge); slot < listing.endSlot(edge); slot++, phi++) {
            int merged = states[phi] | states[listing.operandAt(slot)] | (scalarUnit ? 0 : VECTOR);
            changed |= merged != states[phi];
            states[phi] = (byte) merged;
        }
        return changed;
    }

    /** After a divergent if, lanes disagree on a phi unless one side never gets there. */
    private void joinSides(int branch) {
        int middle = listing.middle(branch);
        int end = listing.end(branch);
        int phis = isDivergent(branch) ? Math.min(listing.arity(middle), listing.arity(end)) : 0;
        for (int i = 0; i < phis; i++) {
            states[end + 1 + i] = PER_LANE;
        }
    }

    private void divergePhis(int first) {
        for (int phi = first; listing.op(phi) == Op.PHI; phi++) {
            states[phi] = PER_LANE;
        }
    }

    private void visit(int entry) {
        int inputs = 0;
        for (int slot = listing.firstSlot(entry); slot < listing.endSlot(entry); slot++) {
            int operand = listing.operandAt(slot);
            // Whichever unit made a uniform boolean, the scalar unit can read it.
            inputs |= listing.bits(operand) == 1 && !isDivergent(operand) ? 0 : states[operand];
        }
        Op op = listing.op(entry);
        if (listing.isGiven(entry)) {
            place(entry, Unit.NONE, listing.isGivenInVgpr(entry) ? PER_LANE : 0);
        } else if (op.isAlu() || op == Op.ELEMENT) {
            visitAlu(entry, op == Op.ELEMENT ? Op.IMUL : op, inputs);
        } else {
            visitIntrinsic(entry, op, inputs);
        }
    }

    private void visitAlu(int entry, Op op, int inputs) {
        int last = listing.lastOperand(entry);

        if (scalarUnit && listing.bits(entry) == 1 && listing.bits(last) == 1) {
            place(entry, Unit.SALU, inputs);
        } else if (scalarUnit && inputs == 0 && instructions.scalar(op, listing.isWide(entry)) != null) {
            place(entry, Unit.SALU, 0);
        } else if (scalarUnit && (inputs & DIVERGENT) == 0 && (op == Op.F2I || op == Op.F2U)) {
            // Integer work is likely to follow, so the result is read back into an SGPR.
            place(entry, Unit.VALU, 0);
        } else {
            place(entry, Unit.VALU, inputs | VECTOR);
        }
    }

    private void visitIntrinsic(int entry, Op op, int inputs) {
        boolean uniform = scalarUnit && (inputs & DIVERGENT) == 0;
        switch (op) {
            case EXTRACT -> place(entry, Unit.NONE, inputs);
            case DESCRIPTOR -> {
                // A non-uniform one is loaded inside a waterfall loop at each use. Until then it is its index.
                boolean perLane =
                        (inputs & DIVERGENT) != 0 && listing.instr(entry).has(Instr.NON_UNIFORM);
                place(entry, perLane || !scalarUnit ? Unit.NONE : Unit.SMEM, perLane ? PER_LANE : 0);
            }
            case LOAD -> visitLoad(entry, inputs);
            case STORE, ATOMIC, ATOMIC_EXCHANGE, ATOMIC_COMPARE_EXCHANGE ->
                place(entry, writeUnit(listing.space(entry)), PER_LANE);
            case LOAD_VAR, STORE_VAR -> {
                PrivateArrays.Home home = arrays.of(entry).home;
                if (home == PrivateArrays.Home.TABLE) {
                    place(entry, uniform ? Unit.SMEM : Unit.VMEM, uniform ? 0 : inputs | VECTOR);
                } else {
                    place(entry, home == PrivateArrays.Home.SCRATCH ? Unit.VMEM : Unit.VALU, PER_LANE);
                }
            }
            case SAMPLE, SAMPLE_IMPLICIT, GATHER, FETCH, QUERY_LOD, IMAGE_LOAD, IMAGE_STORE ->
                place(entry, Unit.VMEM, inputs | VECTOR);
            case IMAGE_ATOMIC -> place(entry, Unit.VMEM, PER_LANE);
            case QUERY_SIZE, QUERY_LEVELS, QUERY_SAMPLES, BUFFER_SIZE ->
                place(entry, uniform ? Unit.SALU : Unit.VALU, uniform ? 0 : inputs | VECTOR);
            case VOTE_ALL, VOTE_ANY, BALLOT, READ_FIRST, READ_LANE -> place(entry, Unit.VALU, scalarUnit ? 0 : VECTOR);
            case REDUCE -> place(entry, Unit.VALU, listing.imm(entry) == 0 && scalarUnit ? 0 : PER_LANE);
            case DDX, DDY, SHUFFLE -> place(entry, Unit.VALU, inputs | VECTOR);
            default -> place(entry, Unit.VALU, PER_LANE);
        }
    }

    private Unit writeUnit(Space space) {
        return switch (space) {
            case SHARED -> Unit.LDS;
            case OUTPUT -> exportsOutputs(info.stage()) ? Unit.VALU : Unit.LDS;
            default -> Unit.VMEM;
        };
    }

    /** Whether outputs leave through exports. Other stages put theirs in LDS. */
    static boolean exportsOutputs(Stage stage) {
        return stage == Stage.FS || stage == Stage.VS || stage == Stage.TES;
    }

    private void visitLoad(int entry, int inputs) {
        Instr load = listing.instr(entry);
        Space space = load.resource().space();
        if (space == Space.INPUT) {
            visitInput(entry, load.resource());
        } else if (space == Space.SHARED || space == Space.OUTPUT) {
            place(entry, Unit.LDS, loaded(inputs));
        } else if (space == Space.PUSH_CONSTANT && (PushConstants.maskOf(listing, entry) & inlinedPushConstants) != 0) {
            place(entry, Unit.NONE, 0);
        } else if (scalarUnit && (inputs & DIVERGENT) == 0 && (!space.isWritable() || load.has(Instr.READ_ONLY))) {
            // The scalar cache is not coherent with stores, so it serves only memory that stays as it is.
            place(entry, Unit.SMEM, 0);
        } else {
            place(entry, Unit.VMEM, space == Space.PAYLOAD ? PER_LANE : loaded(inputs));
        }
    }

    /** What is loaded from one address for all lanes can be read back into an SGPR, for the scalar unit to work on. */
    private int loaded(int inputs) {
        return scalarUnit && (inputs & DIVERGENT) == 0 ? 0 : inputs | VECTOR;
    }

    private void visitInput(int entry, Resource input) {
        if (input.builtIn() != Resource.NONE && !input.has(Resource.ARRAYED)) {
            SystemValue value = SystemValue.of(input.builtIn(), listing.constantAddress(entry) / Integer.BYTES, info);
            place(entry, value.unit, value.divergent ? PER_LANE : 0);
        } else {
            Stage stage = info.stage();
            Unit unit = stage == Stage.FS ? Unit.VALU : stage == Stage.VS || stage == Stage.TES ? Unit.VMEM : Unit.LDS;
            place(entry, unit, PER_LANE);
        }
    }

    private void place(int entry, Unit unit, int state) {
        units[entry] = unit;
        states[entry] = (byte) state;
    }
}
