package shaderstat.passes;

import java.util.List;
import shaderstat.ir.Shader;

/**
 * One transformation. A pass keeps no state between shaders, works on any valid IR whatever ran before it, and leaves
 * valid IR.
 */
public interface Pass {
    /** The name that revisions use. */
    String name();

    /** One line for {@code shaderstat passes}. */
    String summary();

    /** Every option that {@link #run} may consult. */
    default List<Option> options() {
        return List.of();
    }

    /** Whether what it does depends on the revision's algebraic rules. */
    default boolean appliesRules() {
        return false;
    }

    /** Whether it is worth running again after that pass, which may be this one, has changed the shader. */
    default boolean mayGainFrom(Pass other) {
        return true;
    }

    /** Returns whether it changed anything. Fixed-point groups end only if that is true of real progress alone. */
    boolean run(Shader shader, PassContext context);
}
