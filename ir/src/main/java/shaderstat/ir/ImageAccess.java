package shaderstat.ir;

import java.util.List;

/**
 * The image that an operation works on, and what each of its operands is. A sparse access has its residency code as
 * result 0.
 */
public record ImageAccess(Dim dim, boolean arrayed, boolean multisampled, boolean sparse, List<Role> roles)
        implements Detail {
    /** In the order of SPIR-V's {@code Dim}. */
    public enum Dim {
        LINE,
        PLANE,
        VOLUME,
        CUBE,
        RECT,
        BUFFER,
        SUBPASS
    }

    /** A vector operand has its role once for each component. */
    public enum Role {
        IMAGE,
        SAMPLER,
        COORDINATE,
        REFERENCE,
        BIAS,
        LOD,
        GRADIENT,
        OFFSET,
        SAMPLE,
        MIN_LOD,
        DATA
    }

    // Written out because the generated methods are slow until the JIT has compiled them, and CSE calls them early.
    @Override
    public boolean equals(Object other) {
        return other instanceof ImageAccess that
                && dim == that.dim
                && arrayed == that.arrayed
                && multisampled == that.multisampled
                && sparse == that.sparse
                && roles.equals(that.roles);
    }

    @Override
    public int hashCode() {
        return roles.size();
    }
}
