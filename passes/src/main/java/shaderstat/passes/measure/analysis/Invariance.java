package shaderstat.passes.measure.analysis;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInPosition;

import shaderstat.passes.measure.flat.Listing;

/** RADV computes every position as it is written, so that two shaders which agree on it cover the same pixels. */
public final class Invariance {
    private Invariance() {}

    /** Marks the entries that the position depends on. */
    public static void mark(Listing listing) {
        boolean[] invariant = new boolean[listing.size()];
        // The second walk takes what the first has found around the loops.
        for (int walk = listing.loopCount() > 0 ? 2 : 1; walk > 0; walk--) {
            for (int entry = listing.size() - 1; entry > 0; entry--) {
                boolean edge = listing.kind(entry).isEdge();
                invariant[entry] |= listing.isOutputStore(entry)
                        && listing.instr(entry).resource().builtIn() == SpvBuiltInPosition;
                for (int i = 0; (edge || invariant[entry]) && i < listing.arity(entry); i++) {
                    invariant[listing.operand(entry, i)] |= !edge || invariant[listing.landing(entry) + i];
                }
            }
        }
        listing.setInvariant(invariant);
    }
}
