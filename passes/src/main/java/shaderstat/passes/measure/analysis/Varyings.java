package shaderstat.passes.measure.analysis;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInClipDistance;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInCullDistance;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInPosition;

import java.util.BitSet;
import shaderstat.ir.Resource;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/** Picks the outputs that a stage before the rasteriser has to compute, by erasing the stores of the others. */
public final class Varyings {
    private Varyings() {}

    /** The next stage gets a constant for itself, and reads a repeated value from where it first is. */
    public static void eraseRedundant(Listing listing) {
        BitSet stored = new BitSet();
        for (int entry = 1; entry < listing.size(); entry++) {
            if (listing.isOutputStore(entry) && builtIn(listing, entry) == Resource.NONE) {
                int value = listing.operand(entry, 2);
                if (listing.isFloating(value) || stored.get(value)) {
                    listing.erase(entry);
                }
                stored.set(value);
            }
        }
    }

    /** Keeps what culling looks at, or else all the rest. */
    public static void keepForCulling(Listing listing, boolean beforeCulling) {
        for (int entry = 1; entry < listing.size(); entry++) {
            if (listing.isOutputStore(entry)) {
                int builtIn = builtIn(listing, entry);
                boolean clips = builtIn == SpvBuiltInClipDistance || builtIn == SpvBuiltInCullDistance;
                if (!clips && (builtIn == SpvBuiltInPosition) != beforeCulling) {
                    listing.erase(entry);
                }
            }
        }
    }

    /** A shader with side effects cannot cull, since that would skip them. */
    public static boolean allowCulling(Listing listing) {
        for (int entry = 1; entry < listing.size(); entry++) {
            if (listing.kind(entry) == EntryKind.INSTR
                    && listing.op(entry).writesMemory()
                    && !listing.isOutputStore(entry)) {
                return false;
            }
        }
        return true;
    }

    private static int builtIn(Listing listing, int store) {
        return listing.instr(store).resource().builtIn();
    }
}
