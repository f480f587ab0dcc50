package shaderstat.passes.measure.analysis;

import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.measure.flat.Listing;

/** Picks the push constants that arrive in SGPRs. A set of them is a mask of dwords. */
final class PushConstants {
    private static final int COMPUTE_USER_SGPRS = 16;

    // About what the driver itself takes of them: for descriptor sets and rings, and for a vertex shader's state.
    private static final int DRIVER_SGPRS = 3;
    private static final int VERTEX_SGPRS = 9;

    private PushConstants() {}

    /** All that are read, if there is room and none has a dynamic address; else the first few. */
    static long inlined(Listing listing, Stage stage, GpuModel gpu) {
        long read = 0;
        boolean allFixed = true;
        for (int entry = 0; entry < listing.size(); entry++) {
            if (listing.op(entry) == Op.LOAD && listing.space(entry) == Space.PUSH_CONSTANT) {
                read |= maskOf(listing, entry);
                allFixed &= maskOf(listing, entry) != 0;
            }
        }
        int sgprs = gpu.limit(HardwareLimit.USER_SGPRS);
        int room = (stage.hasWorkgroups() ? Math.min(sgprs, COMPUTE_USER_SGPRS) : sgprs) - DRIVER_SGPRS;
        if (allFixed && Long.bitCount(read) <= room - (stage == Stage.VS ? VERTEX_SGPRS : 0)) {
            return read;
        }
        while (Long.bitCount(read) > gpu.limit(HardwareLimit.INLINE_PUSH_CONSTANTS)) {
            read ^= Long.highestOneBit(read);
        }
        return read;
    }

    /** Empty for a load whose address is dynamic or far. */
    static long maskOf(Listing listing, int load) {
        long dword = listing.isConstant(listing.operand(load, 1)) ? listing.constantAddress(load) >>> 2 : Long.SIZE;
        return dword < Long.SIZE ? 1L << dword : 0;
    }
}
