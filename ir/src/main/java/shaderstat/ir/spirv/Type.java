package shaderstat.ir.spirv;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.ShaderException;

/** A SPIR-V type. A value of it is a flat row of scalars, its slots. */
final class Type {
    /** The most scalars in one value or one variable. */
    static final int MAX_SLOTS = 1 << 20;

    enum Kind {
        VOID,
        BOOL,
        INT,
        FLOAT,
        /** A float that is not IEEE 754's, such as bfloat16. The IR stores it, and converts it by opaque intrinsics. */
        ENCODED_FLOAT,
        /** Also a cooperative vector, and one lane's share of a cooperative matrix. */
        VECTOR,
        MATRIX,
        ARRAY,
        STRUCT,
        /** As a value, a physical pointer's 64 bits, or another pointer's descriptor and offset. */
        POINTER,
        IMAGE,
        /** Two handles: the image's and the sampler's. */
        SAMPLED_IMAGE,
        /** A sampler, an acceleration structure, a ray query or the like: one 32-bit handle. */
        HANDLE
    }

    private static final Type[] NO_MEMBERS = {};
    private static final Traits[] NO_TRAITS = {};

    final Kind kind;
    final int id;

    /** The size of a scalar, or of the widest scalar in a composite. */
    final int bits;

    /** The number of elements, columns or members; 0 for an array whose length is open. */
    final int length;

    private final @Nullable Type element;
    private final Type[] members;
    private final Traits[] traits;

    /** The number of slots, which stops growing just past {@link #MAX_SLOTS}. */
    final int slots;

    /** Whether it is a pointer that leaves the type of what it points to, to each access. */
    boolean untyped;

    private byte @Nullable [] slotBits;

    /** By {@link MemoryLayout}: the offset of each member, then the size. */
    private final long[] @Nullable [] offsets = new long[MemoryLayout.COUNT][];

    private Type(
            Kind kind,
            int id,
            int bits,
            int length,
            long slots,
            @Nullable Type element,
            Type[] members,
            Traits[] traits) {
        this.kind = kind;
        this.id = id;
        this.bits = bits;
        this.length = length;
        this.slots = (int) Math.min(slots, MAX_SLOTS + 1);
        this.element = element;
        this.members = members;
        this.traits = traits;
    }

    static Type leaf(Kind kind, int id, int bits) {
        boolean pair = kind == Kind.SAMPLED_IMAGE || (kind == Kind.POINTER && bits == 32);
        int slots = kind == Kind.VOID ? 0 : pair ? 2 : 1;
        return new Type(kind, id, bits, 0, slots, null, NO_MEMBERS, NO_TRAITS);
    }

    static Type sequence(Kind kind, int id, Type element, int length) {
        return new Type(kind, id, element.bits, length, (long) element.slots * length, element, NO_MEMBERS, NO_TRAITS);
    }

    /** The traits are the structure's own, then each member's. */
    static Type struct(int id, Type[] members, Traits[] traits) {
        long slots = 0;
        int widest = 0;
        for (Type member : members) {
            slots += member.slots;
            widest = Math.max(widest, member.bits);
        }
        return new Type(Kind.STRUCT, id, widest, members.length, slots, null, members, traits);
    }

    boolean isComposite() {
        return element != null || kind == Kind.STRUCT;
    }

    boolean isDescriptor() {
        return kind == Kind.IMAGE || kind == Kind.SAMPLED_IMAGE || kind == Kind.HANDLE;
    }

    /** The kind of a scalar, or of a vector's components. */
    Kind scalarKind() {
        return kind == Kind.VECTOR ? child(0).kind : kind;
    }

    /** The type of a member or an element. */
    Type child(long index) {
        if (!isComposite() || (kind == Kind.STRUCT && (index < 0 || index >= length))) {
            throw ShaderException.invalid("type %" + id + " has no part " + index);
        }
        return element != null ? element : members[(int) index];
    }

    Traits traits(int member) {
        return traits[member + 1];
    }

    long[] memberOffsets(MemoryLayout layout) {
        long[] known = offsets[layout.index];
        if (known == null) {
            known = layout.arrange(this);
            offsets[layout.index] = known;
        }
        return known;
    }

    /** The size of each slot. The array is shared. */
    byte[] slotBits() {
        if (slotBits == null) {
            if (slots > MAX_SLOTS) {
                throw ShaderException.unsupported("a value or variable is past the limit of " + MAX_SLOTS + " scalars");
            }
            byte[] row = new byte[slots];
            fill(row, 0);
            slotBits = row;
        }
        return slotBits;
    }

    /** The parts keep no rows of their own, as deep nesting would multiply the memory of a large type. */
    private void fill(byte[] row, int start) {
        if (!isComposite()) {
            Arrays.fill(row, start, start + slots, (byte) bits);
        }
        for (int i = 0, at = start; i < length && at < start + slots; at += child(i++).slots) {
            if (element != null && i > 0) {
                System.arraycopy(row, start, row, at, element.slots);
            } else {
                child(i).fill(row, at);
            }
        }
    }
}
