package shaderstat.passes.memory;

import shaderstat.ir.Shader;
import shaderstat.ir.edit.Promotion;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** {@link Promotion} as a pass. */
public final class PromoteVariables implements Pass {
    @Override
    public String name() {
        return "promote-variables";
    }

    @Override
    public String summary() {
        return "Splits variables into scalars, and makes SSA values of those that no dynamic index reaches.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        return Promotion.run(shader);
    }
}
