package shaderstat.passes;

import shaderstat.ir.Origin;

/** What a heuristic chose, and why. The pass acts on this value, the statistics count it and explanations print it. */
public interface Decision {
    /** The loop or the access that it is about. */
    Origin origin();

    /** Whether the shader was changed. A refusal stands only until its pass runs again. */
    boolean applied();

    /** One line, with the arithmetic. It reads the limits from the context, and so is for explanations alone. */
    String describe(PassContext context);
}
