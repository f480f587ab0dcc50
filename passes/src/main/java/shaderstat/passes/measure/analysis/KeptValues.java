package shaderstat.passes.measure.analysis;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInPosition;

import java.util.BitSet;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Signature;
import shaderstat.ir.Space;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * Culling moves vertices to other lanes, so the part after it computes again what it shares with the part before. Two
 * kinds of value are kept instead: the position, which moves with its vertex, and what lies in SGPRs.
 */
public final class KeptValues {
    private KeptValues() {}

    /**
     * Takes two slices of one listing. It returns the entries that the second gets from the first, and makes them the
     * operands of the first's exit, in that order.
     */
    public static int[] handOver(Listing before, Listing after) {
        boolean[] scalar = new boolean[before.size()];
        BitSet kept = new BitSet();
        for (int entry = 1; entry < after.size(); entry++) {
            scalar[entry] = isScalar(before, entry, scalar);
            for (int i = 0; !scalar[entry] && i < after.arity(entry); i++) {
                int operand = after.operand(entry, i);
                if (scalar[operand] && !after.isFloating(operand) && after.op(operand) != Op.DESCRIPTOR) {
                    kept.set(operand);
                }
            }
            if (before.isOutputStore(entry) && before.instr(entry).resource().builtIn() == SpvBuiltInPosition) {
                int value = before.operand(entry, 2);
                kept.set(value, kept.get(value) || (after.op(value).isAlu() && after.region(value) == Listing.ENTRY));
            }
        }
        int first = before.slotCount();
        int[] entries = kept.stream().toArray();
        for (int entry : entries) {
            before.appendOperand(entry);
        }
        before.takeOperands(before.size() - 1, first);
        return entries;
    }

    private static boolean isScalar(Listing listing, int entry, boolean[] scalar) {
        Op op = listing.op(entry);
        if (op == Op.CONST) {
            return true;
        }
        boolean fixedLoad = op == Op.LOAD
                && listing.space(entry) != Space.INPUT
                && listing.instr(entry).has(Instr.READ_ONLY);
        boolean integer = op.isAlu() && op.signature().result().kind() != Signature.Kind.FLOAT;
        boolean is = listing.kind(entry) == EntryKind.INSTR
                && listing.region(entry) == Listing.ENTRY
                && (integer || op == Op.DESCRIPTOR || fixedLoad);
        for (int i = 0; is && i < listing.arity(entry); i++) {
            is = scalar[listing.operand(entry, i)];
        }
        return is;
    }
}
