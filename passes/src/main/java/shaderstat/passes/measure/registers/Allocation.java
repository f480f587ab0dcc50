package shaderstat.passes.measure.registers;

import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.measure.analysis.WaveTarget;

/**
 * The VGPRs that a shader ends up with.
 *
 * <p>Three things decide it, as in ACO. The demand of the code as written sets how many waves could fit. The scheduler
 * may give some of those up to issue loads early. The allocator then spreads values over whatever registers that
 * number of waves leaves free, since that avoids false dependencies.
 */
public record Allocation(int vgprs, int spilled) {
    /** The scheduler keeps this many registers free for the allocator's copies. */
    private static final int RESERVE = 2;

    // The waves that ACO's scheduler aims at, for each 256 registers of the file, and the demands at which it aims
    // lower.
    private static final int FILE_UNIT = 256;
    private static final int LIGHT_WAVES = 7;
    private static final int MEDIUM_DEMAND = 25;
    private static final int HEAVY_DEMAND = 29;

    public static Allocation of(Pressure pressure, WaveTarget target, WaveLimits limits, long lds, int stageVgprs) {
        int demand = Math.max(stageVgprs, pressure.vgprs());
        int most = target.gpu().limit(HardwareLimit.MAX_VGPRS);
        if (demand > most) {
            return new Allocation(most, demand - most);
        }
        int ldsWaves = limits.wavesByLds(lds);
        int units = Math.max(1, target.gpu().limit(HardwareLimit.VGPR_FILE) * target.registerScale() / FILE_UNIT);
        int aim = units * (LIGHT_WAVES - (demand >= MEDIUM_DEMAND ? 1 : 0) - (demand >= HEAVY_DEMAND ? 1 : 0));
        int room = limits.vgprsFor(Math.min(aim, Math.min(ldsWaves, limits.wavesByVgprs(demand)))) - RESERVE;
        int scheduled = Math.max(demand, Math.min(room, pressure.hoistedVgprs()));
        int free = limits.vgprsFor(Math.min(ldsWaves, limits.wavesByVgprs(scheduled)));
        return new Allocation(limits.allocateVgprs(Math.max(scheduled, Math.min(free, pressure.spreadVgprs()))), 0);
    }
}
