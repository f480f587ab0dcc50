package shaderstat.passes.measure.registers;

import shaderstat.ir.Stage;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.measure.analysis.WaveTarget;

/** RADV's rule for how many waves of a shader fit on a SIMD, and its inverse. Waves here are of the shader's own size. */
public final class WaveLimits {
    /** The SIMDs that share a workgroup. */
    private static final int SIMDS = 4;

    // What ACO's scheduler takes as a shader's least demand, and adds to it for early loads, in a file of this size.
    private static final int LEAST_DEMAND = 24;
    private static final int LOAD_ROOM = 12;
    private static final int FILE_UNIT = 256;

    /** It gives up no wave below this many, of a SIMD that holds ten. */
    private static final int FEW_WAVES = 4;

    private final WaveTarget target;
    private final GpuModel gpu;
    private final long lds;
    private final int slots;
    private final int vgprFile;
    private final int vgprGranule;

    /** {@code lds} is the bytes that count against the shader's waves. */
    public WaveLimits(WaveTarget target, long lds) {
        this.lds = lds;
        this.target = target;
        gpu = target.gpu();
        slots = gpu.limit(HardwareLimit.WAVE_SLOTS);
        vgprFile = gpu.limit(HardwareLimit.VGPR_FILE) * target.registerScale();
        vgprGranule = gpu.limit(HardwareLimit.VGPR_GRANULE) * target.registerScale();
    }

    public static long roundUp(long value, long granule) {
        return divideUp(value, granule) * granule;
    }

    public static long divideUp(long value, long divisor) {
        return (value + divisor - 1) / divisor;
    }

    public int allocateVgprs(int demand) {
        return (int) Math.min(gpu.limit(HardwareLimit.MAX_VGPRS), roundUp(Math.max(1, demand), vgprGranule));
    }

    public int allocateSgprs(int demand) {
        if (!gpu.has(Feature.SCALAR_UNIT)) {
            return 0;
        }
        int needed = Math.min(Math.max(1, demand), gpu.limit(HardwareLimit.MAX_SGPRS))
                + gpu.limit(HardwareLimit.RESERVED_SGPRS);
        return (int) roundUp(needed, gpu.limit(HardwareLimit.SGPR_GRANULE));
    }

    int wavesByVgprs(int demand) {
        return clamp(vgprFile / roundUp(allocateVgprs(demand), vgprGranule));
    }

    /** The most VGPRs with which this many waves fit. */
    public int vgprsFor(int waves) {
        return Math.min(gpu.limit(HardwareLimit.MAX_VGPRS), vgprFile / waves / vgprGranule * vgprGranule);
    }

    /** The most SGPRs that the shader itself may use if this many waves are to fit. */
    public int sgprsFor(int waves) {
        int granule = gpu.limit(HardwareLimit.SGPR_GRANULE);
        int allocated = gpu.limit(HardwareLimit.SGPR_FILE) / waves / granule * granule;
        return Math.min(gpu.limit(HardwareLimit.MAX_SGPRS), allocated - gpu.limit(HardwareLimit.RESERVED_SGPRS));
    }

    /** The waves that one workgroup puts on a SIMD. */
    public int leastWaves() {
        return clamp(divideUp(target.wavesInWorkgroup(), SIMDS));
    }

    /** The waves that the compiler counts on for this demand. Unlike the reported figure, it goes by whole workgroups. */
    public int plannedWaves(int vgprs, int sgprs) {
        return inWorkgroups(Math.min(wavesByVgprs(vgprs), wavesBySgprs(allocateSgprs(sgprs))));
    }

    /** The waves that the scheduler is willing to come down to. */
    public int schedulingWaves(int vgprs, int sgprs) {
        int wanted = Math.max(LEAST_DEMAND, vgprs) + LOAD_ROOM * vgprFile / (FILE_UNIT * slotScale());
        int aim = Math.max(Math.max(leastWaves(), FEW_WAVES * slotScale()), vgprFile / wanted);
        return inWorkgroups(Math.min(plannedWaves(vgprs, sgprs), aim));
    }

    public int inTenSlots(int waves) {
        return waves / slotScale();
    }

    /** A pipelined SIMD holds about twice the waves, for the same cover of latency. */
    private int slotScale() {
        return gpu.has(Feature.PIPELINED) ? 2 : 1;
    }

    private int inWorkgroups(int waves) {
        int members = target.wavesInWorkgroup();
        long workgroups = (long) waves * SIMDS / members;
        if (lds > 0) {
            long room = (long) SIMDS * gpu.limit(HardwareLimit.LDS_PER_SIMD);
            workgroups = Math.min(workgroups, room / roundUp(lds, gpu.limit(HardwareLimit.LDS_GRANULE)));
        }
        return clamp(divideUp(Math.max(1, workgroups) * members, SIMDS));
    }

    private int wavesBySgprs(int allocated) {
        return allocated == 0 ? slots : clamp(gpu.limit(HardwareLimit.SGPR_FILE) / allocated);
    }

    int wavesByLds(long bytes) {
        long perWave = roundUp(bytes, gpu.limit(HardwareLimit.LDS_GRANULE)) / wavesSharingLds();
        return perWave == 0 ? slots : clamp(divideUp(gpu.limit(HardwareLimit.LDS_PER_SIMD), perWave));
    }

    private long wavesSharingLds() {
        return target.stage() == Stage.FS
                ? 1
                : Math.max(1, divideUp(target.info().workgroupSize(), target.waveSize()));
    }

    private int clamp(long waves) {
        return (int) Math.max(1, Math.min(slots, waves));
    }

    /** Takes the allocated registers. */
    public Occupancy occupancy(int vgprs, int sgprs) {
        int waves = waves(vgprs, sgprs, lds);
        if (waves == slots) {
            return report(waves, Occupancy.Limiter.WAVE_SLOTS, 0, 0, waves);
        }
        if (waves == wavesByLds(lds)) {
            // The largest share of a wave at which the quotient still rounds up to more waves.
            long perWave = (gpu.limit(HardwareLimit.LDS_PER_SIMD) - 1L) / waves;
            int granule = gpu.limit(HardwareLimit.LDS_GRANULE);
            long fitting = ((perWave + 1) * wavesSharingLds() - 1) / granule * granule;
            return report(waves, Occupancy.Limiter.LDS, lds, fitting, waves(vgprs, sgprs, fitting));
        }
        if (waves == wavesByVgprs(vgprs)) {
            int fitting = vgprsFor(waves + 1);
            return report(waves, Occupancy.Limiter.VGPRS, vgprs, fitting, waves(fitting, sgprs, lds));
        }
        int granule = gpu.limit(HardwareLimit.SGPR_GRANULE);
        int fitting = gpu.limit(HardwareLimit.SGPR_FILE) / (waves + 1) / granule * granule;
        return report(waves, Occupancy.Limiter.SGPRS, sgprs, fitting, waves(vgprs, fitting, lds));
    }

    private int waves(int vgprs, int sgprs, long lds) {
        return Math.min(wavesByVgprs(vgprs), Math.min(wavesBySgprs(sgprs), wavesByLds(lds)));
    }

    private Occupancy report(int waves, Occupancy.Limiter limiter, long used, long fitting, int nextWaves) {
        int scale =
                gpu.has(Feature.COUNTS_SMALL_WAVES) ? target.waveSize() / gpu.limit(HardwareLimit.SMALL_WAVE_SIZE) : 1;
        return new Occupancy(waves * scale, target.waveSize(), limiter, used, used - fitting, nextWaves * scale);
    }
}
