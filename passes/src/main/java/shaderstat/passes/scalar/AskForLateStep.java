package shaderstat.passes.scalar;

import java.util.Locale;
import shaderstat.ir.LateStep;
import shaderstat.ir.Shader;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** Lets a revision name a {@link LateStep}. Its place among the other passes makes no difference. */
public record AskForLateStep(LateStep step, String summary) implements Pass {
    @Override
    public String name() {
        return step.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        return shader.askFor(step);
    }
}
