package shaderstat.passes.measure;

import java.util.List;
import shaderstat.ir.Instr;
import shaderstat.ir.Origin;

/**
 * Where a shader's instructions, cycles and registers go.
 *
 * @param code in program order. Its {@code instrs} add up to {@code Instrs}, and its {@code cycles} to {@code Latency}
 * @param peak the place in {@code code} where the most VGPRs are live
 * @param liveAtPeak the values that hold VGPRs there
 */
public record Profile(Measurement measurement, List<Step> code, int peak, List<LiveValue> liveAtPeak) {
    /** The part of the chip that an instruction occupies, or waits for. */
    public enum Work {
        ARITHMETIC,
        MEMORY,
        TEXTURE,
        /** Branches, the execution mask, exports and the end of the program. */
        CONTROL
    }

    /**
     * A machine instruction, or a fixed run of them.
     *
     * @param origin {@link Origin#UNKNOWN} for code that the driver adds
     * @param cycles weighted by how often it is expected to run. A wait for a load counts towards that load
     * @param vgprs how many are live there, as {@code sgprs}
     */
    public record Step(Origin origin, String text, Work work, long instrs, long cycles, int vgprs, int sgprs) {}

    /** A value of the shader, and the registers that it holds. */
    public record LiveValue(Instr value, int vgprs) {}

    /** The code as text, a step on each line. */
    public String listing() {
        StringBuilder text = new StringBuilder();
        for (Step step : code) {
            text.append(step.text()).append('\n');
        }
        return text.toString();
    }
}
