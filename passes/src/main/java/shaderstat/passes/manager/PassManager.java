package shaderstat.passes.manager;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Shader;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.revision.Revision;

/** Runs one revision on one shader. */
public final class PassManager {
    private PassManager() {}

    /** Changes the shader in place, and returns the record of what the passes consulted and decided. */
    public static PassContext run(Shader shader, GpuModel gpu, Revision revision, @Nullable PassObserver observer) {
        Compilation compilation =
                new Compilation(shader, revision, new PassContext(gpu, revision.options(), revision.rules()));
        if (observer != null) {
            compilation.context.decisions().keepDetail();
        }
        compilation.runUpTo(revision.steps().size(), observer);
        return compilation.context;
    }
}
