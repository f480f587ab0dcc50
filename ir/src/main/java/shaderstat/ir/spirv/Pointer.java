package shaderstat.ir.spirv;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Resource;

/**
 * A pointer while it is being read: what it points into, and an offset in a dynamic and a constant part. The IR has no
 * pointers, only the accesses that these end in. It changes only while {@link Addresses} walks a fresh copy down a type.
 */
final class Pointer {
    Type type;
    MemoryLayout layout;

    /** The variable that it points into; if there is none, {@link #resource} says where it points. */
    Locals.@Nullable Local local;

    Resource resource = Resource.GLOBAL;

    /** The descriptor's index, the vertex or the physical address; null for 0. */
    @Nullable
    Instr handle;

    /** How many levels of array are still to go into the handle and not into the offset. */
    int handleLevels;

    @Nullable
    Instr dynamic;

    long constant;

    /** The largest value that {@link #dynamic} has with every index in range. */
    long extent;

    int matrixStride;
    boolean rowMajor;

    /** {@link Instr}'s flags, for the accesses and the descriptor. */
    int flags;

    /** Whether other variables may lead to the same memory, so that it can change though it is not writable. */
    boolean aliased;

    Pointer(Type type, MemoryLayout layout) {
        this.type = type;
        this.layout = layout;
    }

    Pointer copy() {
        Pointer copy = new Pointer(type, layout);
        copy.local = local;
        copy.resource = resource;
        copy.handle = handle;
        copy.handleLevels = handleLevels;
        copy.dynamic = dynamic;
        copy.constant = constant;
        copy.extent = extent;
        copy.matrixStride = matrixStride;
        copy.rowMajor = rowMajor;
        copy.flags = flags;
        copy.aliased = aliased;
        return copy;
    }

    Pointer withFlags(int more) {
        Pointer copy = copy();
        copy.flags |= more;
        return copy;
    }

    /** For pointers to whole arrays and structures in memory. */
    boolean isSameAs(Pointer other) {
        return type == other.type
                && resource.equals(other.resource)
                && handle == other.handle
                && dynamic == other.dynamic
                && constant == other.constant
                && flags == other.flags
                && matrixStride == other.matrixStride
                && rowMajor == other.rowMajor;
    }
}
