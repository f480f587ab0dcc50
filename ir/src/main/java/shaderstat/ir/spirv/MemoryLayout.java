package shaderstat.ir.spirv;

/** The rules by which the parts of a type get their addresses. */
enum MemoryLayout {
    /** A variable's slots. */
    SLOTS(0),
    /** Bytes, as the decorations give them. */
    EXPLICIT(1),
    /** Bytes, packed and aligned to each scalar, where the compiler is free to choose. A boolean takes four. */
    NATURAL(2),
    /** Inputs and outputs: 16 bytes a location, and at least four a component. */
    LOCATIONS(3);

    static final int COUNT = 4;
    static final int LOCATION_BYTES = 16;
    static final int COMPONENT_BYTES = 4;

    final int index;

    MemoryLayout(int index) {
        this.index = index;
    }

    /** The distance between the components of a vector. */
    int scalarSize(int bits) {
        if (this == SLOTS) {
            return 1;
        }
        return bits == 1 || (this == LOCATIONS && bits < 32) ? COMPONENT_BYTES : bits / 8;
    }

    /** The size of a type. Decorations give no sizes, so the explicit layout's is a natural one. */
    long size(Type type) {
        if (this == SLOTS) {
            return type.slots;
        }
        return switch (type.kind) {
            case STRUCT -> type.memberOffsets(this)[type.length];
            case ARRAY, MATRIX -> type.length * size(type.child(0));
            default -> align((long) type.slots * scalarSize(type.bits), this == LOCATIONS ? LOCATION_BYTES : 1);
        };
    }

    int alignment(Type type) {
        return this == NATURAL || this == EXPLICIT ? Math.max(1, scalarSize(type.bits)) : 1;
    }

    /** The offsets of a structure's members, followed by its size. */
    long[] arrange(Type struct) {
        long[] offsets = new long[struct.length + 1];
        long next = 0;
        long size = 0;
        for (int i = 0; i < struct.length; i++) {
            Traits traits = struct.traits(i);
            if (this == EXPLICIT && traits.offset != Decorations.ABSENT) {
                next = Integer.toUnsignedLong(traits.offset);
            } else if (this == LOCATIONS && traits.location != Decorations.ABSENT) {
                next = (long) traits.location * LOCATION_BYTES;
            }
            next = align(next, alignment(struct.child(i)));
            offsets[i] = next + (this == LOCATIONS ? (long) traits.component * COMPONENT_BYTES : 0);
            next += size(struct.child(i));
            size = Math.max(size, next);
        }
        offsets[struct.length] = align(size, alignment(struct));
        return offsets;
    }

    static long align(long offset, int alignment) {
        return (offset + alignment - 1) / alignment * alignment;
    }
}
