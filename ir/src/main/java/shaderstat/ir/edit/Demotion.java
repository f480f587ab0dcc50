package shaderstat.ir.edit;

import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;

/**
 * Moves values into variables. Control flow with no phis can be reshaped freely, and promoting the variables afterwards
 * restores SSA form.
 */
public final class Demotion {
    private Demotion() {}

    /** Turns each phi of the block into a store on every edge and a load. Returns whether there were any. */
    public static boolean phis(Shader shader, Block block) {
        if (!block.hasPhis()) {
            return false;
        }
        Builder builder = new Builder(shader);
        Instr rest = block.firstAfterPhis();
        for (Instr phi = block.first(); phi != null && phi.op() == Op.PHI; phi = block.first()) {
            Variable variable = shader.newVariable((byte) phi.bits());
            builder.from(phi.origin());
            for (int edge = 0; edge < phi.argCount(); edge++) {
                if (block.isEdgeLive(edge)) {
                    builder.atEnd(block.edgeSource(edge)).storeVariable(variable, 0, phi.arg(edge));
                }
            }
            // Each load goes before the last one, and so before any store that a back edge has put in this block.
            rest = builder.at(block, rest == null ? block.firstAfterPhis() : rest)
                    .loadVariable(variable, 0);
            phi.replaceWith(rest);
        }
        return true;
    }

    /** Stores a value in a new variable where it is defined, so that it can be loaded outside its scope. */
    public static Variable spill(Shader shader, Instr value) {
        Variable variable = shader.newVariable((byte) value.bits()).markTemporary();
        Block block = value.block();
        new Builder(shader)
                .from(value.origin())
                .at(block, value.op() == Op.PHI ? block.firstAfterPhis() : value.next())
                .storeVariable(variable, 0, value);
        return variable;
    }
}
