package shaderstat.passes.measure;

import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;

/** Measures shaders. */
public final class Measurer {
    private Measurer() {}

    /** Works on any valid IR, and leaves it as it is, marks aside. */
    public static Measurement measure(Shader shader, GpuModel gpu) {
        long instrs = 0;
        long loops = 0;
        long hash = 0;
        for (Block block = shader.body().first(); block != null; block = shader.body().successor(block)) {
            loops += block.next() instanceof Loop ? 1 : 0;
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                instrs++;
                hash = hash * 31 + instr.op().label().hashCode() + instr.imm();
            }
        }
        Occupancy occupancy = new Occupancy(0, 0, Occupancy.Limiter.WAVE_SLOTS, 0, 0, 0);
        return new Measurement(instrs, instrs, loops, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, occupancy, hash);
    }
}
