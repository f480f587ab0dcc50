package shaderstat.passes.manager;

import shaderstat.ir.Shader;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** Watches a compile, to check or to explain it. It must not change the shader. */
public interface PassObserver {
    /** Called for each pass that runs, and not for one that is skipped. */
    void afterPass(Pass pass, boolean changed, Shader shader, PassContext context);
}
