package shaderstat.passes.measure.analysis;

import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;

/** A GPU model, with what it decides for one shader before looking at its code. */
public record WaveTarget(GpuModel gpu, ShaderInfo info, int waveSize) {
    public static WaveTarget of(GpuModel gpu, ShaderInfo info) {
        int small = gpu.limit(HardwareLimit.SMALL_WAVE_SIZE);
        boolean fitsSmall = info.subgroupSize() == 0
                ? tracesRays(info.stage()) || (info.stage().hasWorkgroups() && info.workgroupSize() <= small)
                : info.subgroupSize() <= small;
        return new WaveTarget(gpu, info, fitsSmall ? small : gpu.limit(HardwareLimit.WAVE_SIZE));
    }

    /** Rays part ways often, which costs a small wave less. */
    private static boolean tracesRays(Stage stage) {
        return switch (stage) {
            case RGEN, RCHIT, RMISS, RAHIT, RINT, RCALL -> true;
            default -> false;
        };
    }

    public Stage stage() {
        return info.stage();
    }

    /** A stage with no workgroups has one. */
    public int wavesInWorkgroup() {
        return (int) Math.min(Short.MAX_VALUE, Math.max(1, (info.workgroupSize() + waveSize - 1) / waveSize));
    }

    /** How many registers of this shader's waves take the room of one of a full-size wave. */
    public int registerScale() {
        return gpu.limit(HardwareLimit.WAVE_SIZE) / waveSize;
    }
}
