package shaderstat.passes.measure.analysis;

import shaderstat.ir.Op;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/** Finds how far into a fragment shader helper lanes must run, and the values that they must compute on the way. */
public final class HelperLanes {
    private final Listing listing;
    private final boolean[] needed;
    private int lastDerivative;

    public HelperLanes(Listing listing) {
        this.listing = listing;
        needed = new boolean[listing.size];
    }

    public void find() {
        // The second walk takes what the first has found around the loops.
        for (int walk = listing.loopCount > 0 ? 2 : 1; walk > 0; walk--) {
            for (int entry = listing.size - 1; entry > 0; entry--) {
                visit(entry);
            }
        }
    }

    private void visit(int entry) {
        Op op = listing.ops[entry];
        boolean derives = op == Op.SAMPLE_IMPLICIT || op == Op.QUERY_LOD || op == Op.DDX || op == Op.DDY;
        lastDerivative = derives ? Math.max(lastDerivative, entry) : lastDerivative;
        boolean edge = listing.kinds[entry].isEdge();
        boolean steers = listing.kinds[entry] == EntryKind.IF || op == Op.TERMINATE;
        for (int i = 0; (derives || steers || edge || needed[entry]) && i < listing.arity(entry); i++) {
            needed[listing.operand(entry, i)] |= !edge || needed[listing.landing(entry) + i];
        }
    }

    /** 0 if nothing takes derivatives. */
    public int lastDerivative() {
        return lastDerivative;
    }

    public boolean compute(int entry) {
        return needed[entry];
    }
}
