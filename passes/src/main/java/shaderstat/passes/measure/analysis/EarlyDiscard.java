package shaderstat.passes.measure.analysis;

import shaderstat.ir.Op;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/** Finds the discard that RADV moves to the top of a fragment shader, so that a wave with no lanes left ends early. */
final class EarlyDiscard {
    private EarlyDiscard() {}

    /** By entry: whether it is that discard or needed by it. Empty if there is none. */
    static boolean[] find(Listing listing, AccessGroups groups) {
        int discard = first(listing);
        boolean[] early = new boolean[discard + 1];
        early[discard] = true;
        for (int entry = discard; entry > 0; entry--) {
            if (early[entry]) {
                if (listing.op(entry) == Op.PHI
                        || (entry < discard && !listing.instr(entry).isPure())) {
                    return new boolean[0];
                }
                early[groups.leader(entry)] = true;
                for (int i = 0; i < listing.arity(entry); i++) {
                    early[listing.operand(entry, i)] = true;
                }
            }
        }
        return discard == 0 ? new boolean[0] : early;
    }

    /** The first that is in no construct, if nothing before it has an effect or asks which lanes are active; else 0. */
    private static int first(Listing listing) {
        for (int entry = 1; entry < listing.size(); entry++) {
            Op op = listing.op(entry);
            if (op == Op.TERMINATE || op == Op.DEMOTE) {
                if (listing.region(entry) == Listing.ENTRY) {
                    return entry;
                }
            } else if (listing.kind(entry) == EntryKind.INSTR
                    && (op.hasEffect() || (op.isConvergent() && op.readsState()))) {
                break;
            }
        }
        return 0;
    }
}
