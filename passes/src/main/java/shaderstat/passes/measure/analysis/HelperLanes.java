package shaderstat.passes.measure.analysis;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.Op;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * Finds how far into a fragment shader helper lanes must run, and the values that they must compute on the way.
 *
 * <p>In divergent control flow a lane's neighbours may be missing. Where a derivative there is of plain inputs, RADV
 * makes it right by fetching those before the outermost construct, while all lanes are active.
 */
public final class HelperLanes {
    /** The VGPRs that it spends on that. */
    private static final int MAX_HOISTED = 64;

    private final Listing listing;
    private final Placement placement;
    private final boolean[] needed;

    /** By entry: the construct before which its inputs are fetched, or 0. */
    private final int[] hoistedTo;

    private final List<Integer> hoistedSamples = new ArrayList<>();
    private int lastDerivative;

    public HelperLanes(Listing listing, Placement placement) {
        this.listing = listing;
        this.placement = placement;
        needed = new boolean[listing.size()];
        hoistedTo = new int[listing.size()];
    }

    public void find() {
        findDerivatives();
        // The second walk takes what the first has found around the loops.
        for (int walk = lastDerivative == 0 ? 0 : listing.loopCount() > 0 ? 2 : 1; walk > 0; walk--) {
            for (int entry = listing.size() - 1; entry > 0; entry--) {
                visit(entry);
            }
        }
    }

    private static boolean derives(Op op) {
        return op == Op.SAMPLE_IMPLICIT || op == Op.QUERY_LOD || op == Op.DDX || op == Op.DDY;
    }

    private void findDerivatives() {
        int outermost = 0;
        int divergentUntil = 0;
        int spent = 0;
        for (int entry = 1; entry < listing.size(); entry++) {
            EntryKind kind = listing.kind(entry);
            if (kind == EntryKind.IF || kind == EntryKind.LOOP) {
                outermost = listing.region(entry) == Listing.ENTRY ? entry : outermost;
                divergentUntil = Math.max(divergentUntil, placement.isDivergent(entry) ? listing.end(entry) : 0);
            } else if (derives(listing.op(entry))) {
                int inputs = entry < divergentUntil ? plainInputs(entry) : 0;
                if (inputs > 0 && spent + inputs <= MAX_HOISTED) {
                    spent += inputs;
                    hoistedTo[entry] = outermost;
                    if (listing.arity(entry) > 1) {
                        hoistedSamples.add(entry);
                    }
                }
                lastDerivative = Math.max(lastDerivative, hoistedTo[entry] != 0 ? outermost : entry);
            }
        }
    }

    /** How many values it derives, or 0 if one of them is computed or its level of detail is clamped. */
    private int plainInputs(int entry) {
        int inputs = 0;
        for (int i = 0; i < listing.arity(entry); i++) {
            int operand = listing.operand(entry, i);
            if (i > 0 && listing.instr(entry).imageAccess().roles().get(i) == ImageAccess.Role.MIN_LOD) {
                return 0;
            }
            if (isDerived(entry, i)) {
                if (!listing.isFixedInput(operand) && !listing.isConstant(operand)) {
                    return 0;
                }
                inputs++;
            }
        }
        return inputs;
    }

    /** Of an instruction that takes derivatives: whether they are of this operand. */
    public boolean isDerived(int entry, int operand) {
        return listing.arity(entry) == 1
                || listing.instr(entry).imageAccess().roles().get(operand) == ImageAccess.Role.COORDINATE;
    }

    private void visit(int entry) {
        Op op = listing.op(entry);
        boolean edge = listing.kind(entry).isEdge();
        boolean steers = listing.kind(entry) == EntryKind.IF || op == Op.TERMINATE;
        int arity = needed[entry] || steers || edge || derives(op) ? listing.arity(entry) : 0;
        for (int i = 0; i < arity; i++) {
            needed[listing.operand(entry, i)] |= !edge || needed[listing.landing(entry) + i];
        }
    }

    /** The last entry up to which helpers run; 0 if nothing takes derivatives. */
    public int lastDerivative() {
        return lastDerivative;
    }

    public boolean compute(int entry) {
        return needed[entry];
    }

    /** The construct before which it takes what it derives, or 0 if it does so where it stands. */
    public int hoistedTo(int entry) {
        return hoistedTo[entry];
    }

    public List<Integer> hoistedSamples() {
        return hoistedSamples;
    }
}
