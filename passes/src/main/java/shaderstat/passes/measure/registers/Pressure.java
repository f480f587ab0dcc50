package shaderstat.passes.measure.registers;

import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.PrivateArrays;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/** The registers that each step of the schedule needs. VGPRs are counted in halves, since two 16-bit values share one. */
public final class Pressure {
    private static final int HALF_BITS = 16;
    private static final int BARYCENTRIC_HALVES = 4;
    private static final int BUFFER_DESCRIPTOR_SGPRS = 4;
    private static final int IMAGE_DESCRIPTOR_SGPRS = 8;

    /** The size of a mask of lanes. */
    final int maskSgprs;

    /** By value: its size. */
    final byte[] halves;

    final byte[] sgprs;

    /** By step: what is live there. */
    public final int[] liveHalves;

    public final int[] liveSgprs;

    /** By step: what it writes without taking over the registers of an operand that dies. */
    final int[] freshHalves;

    private final Listing listing;
    private final Schedule schedule;

    public Pressure(Listing listing, Placement placement, Schedule schedule, WaveTarget target) {
        this.listing = listing;
        this.schedule = schedule;
        maskSgprs = Math.max(1, target.waveSize() / Integer.SIZE);
        halves = new byte[listing.size];
        sgprs = new byte[listing.size];
        liveHalves = new int[schedule.length];
        liveSgprs = new int[schedule.length];
        freshHalves = new int[schedule.length];
        for (int step = 0; step < schedule.length; step++) {
            int value = schedule.order[step];
            if (placement.inVgpr(value)) {
                halves[value] = (byte) ((listing.bits[value] + HALF_BITS - 1) / HALF_BITS);
            } else {
                sgprs[value] = (byte) scalarSize(value);
            }
        }
        halves[Listing.ENTRY] = BARYCENTRIC_HALVES;
    }

    private int scalarSize(int value) {
        if (listing.ops[value] == Op.DESCRIPTOR) {
            return listing.space(value) == Space.IMAGE ? IMAGE_DESCRIPTOR_SGPRS : BUFFER_DESCRIPTOR_SGPRS;
        }
        int bits = listing.bits[value];
        return bits == 1 ? maskSgprs : (bits + Integer.SIZE - 1) / Integer.SIZE;
    }

    /** Adds the variables that live in registers, from their first access to their last. */
    public void addArrays(PrivateArrays arrays) {
        if (arrays.all().isEmpty()) {
            return;
        }
        int[] changes = new int[schedule.length + 1];
        for (PrivateArrays.Usage usage : arrays.all()) {
            int first = schedule.steps[usage.firstAccess];
            int last = schedule.steps[usage.lastAccess];
            if (usage.home == PrivateArrays.Home.REGISTERS && first != 0 && first < last) {
                changes[first] += usage.bytes() / Short.BYTES;
                changes[last + 1] -= usage.bytes() / Short.BYTES;
            }
        }
        for (int step = 0, extra = 0; step < schedule.length; step++) {
            extra += changes[step];
            liveHalves[step] += extra;
        }
    }

    /** The most VGPRs that are live at once, with every load where it stands. */
    int vgprs() {
        int peak = 0;
        for (int live : liveHalves) {
            peak = Math.max(peak, live);
        }
        return whole(peak);
    }

    /** The same with every load issued as early as it can be. */
    int hoistedVgprs() {
        return whole(hoistedPeak(liveHalves, halves));
    }

    public int hoistedSgprs() {
        return hoistedPeak(liveSgprs, sgprs);
    }

    private int hoistedPeak(int[] live, byte[] sizes) {
        int peak = 0;
        int inFlight = 0;
        int[] issuedAt = new int[live.length];
        for (int step = live.length - 1; step >= 0; step--) {
            peak = Math.max(peak, live[step] + inFlight);
            inFlight -= issuedAt[step];
            int entry = schedule.order[step];
            int issue = schedule.issues[entry];
            if (issue < step) {
                inFlight += sizes[entry];
                issuedAt[issue] += sizes[entry];
            }
        }
        return peak;
    }

    /** The VGPRs that an allocator reaches if, within a block, it takes a new one whenever no operand dies. */
    int spreadVgprs() {
        int spread = 0;
        int reach = 0;
        for (int step = 0; step < schedule.length; step++) {
            reach = listing.kinds[schedule.order[step]] == EntryKind.INSTR
                    ? reach + freshHalves[step]
                    : liveHalves[step];
            spread = Math.max(spread, reach);
        }
        return whole(spread);
    }

    private static int whole(int halves) {
        return (halves + 1) / 2;
    }
}
