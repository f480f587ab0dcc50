package shaderstat.passes.measure.finish;

import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.measure.machine.MachineInstr;

/** The kinds of access that the hardware counts while they are in flight. A wait names how many may be left. */
enum Counter {
    LOADS,
    SAMPLES,
    STORES,
    /** Scalar loads, which return in any order, so that a wait for one is a wait for all. */
    SCALAR_LOADS,
    LDS,
    EXPORTS;

    static Counter of(MachineInstr access, GpuModel gpu) {
        return switch (access.kind()) {
            case SMEM -> SCALAR_LOADS;
            case LDS -> LDS;
            case VMEM -> {
                if (!access.isLoad()) {
                    yield gpu.has(Feature.PIPELINED) ? STORES : LOADS;
                }
                yield gpu.has(Feature.SPLIT_WAITS) && access.has(MachineInstr.TEXTURE) ? SAMPLES : LOADS;
            }
            default -> EXPORTS;
        };
    }
}
