package shaderstat.ir;

/** Where data lies. Unless a space says otherwise, an access's handle is the constant 0. */
public enum Space implements Detail {
    /** {@link Variable}s, which have opcodes of their own. */
    PRIVATE(true),
    /**
     * Stage inputs and system values. The handle is the vertex. An address is 16 x location + 4 x component, or for a
     * built-in 4 x its component.
     */
    INPUT(false),
    /** Stage outputs, addressed as inputs are. The handle is the vertex or the primitive. */
    OUTPUT(true),
    PUSH_CONSTANT(false),
    /** The handle is a {@link Op#DESCRIPTOR}. */
    UNIFORM(false),
    /** Storage buffers. The handle is a {@link Op#DESCRIPTOR}, or a choice among some. */
    BUFFER(true),
    /** Physical pointers. The handle is a 64-bit address. They may point into any storage buffer. */
    GLOBAL(true),
    /** The workgroup's memory: one range of addresses for all its variables. */
    SHARED(true),
    /** What passes between task and mesh shaders or between ray stages: payloads, hit attributes, shader records. */
    PAYLOAD(true),
    /** Images, samplers and other objects that are reached through a descriptor and never loaded from. */
    IMAGE(true);

    private final boolean writable;

    Space(boolean writable) {
        this.writable = writable;
    }

    public boolean isWritable() {
        return writable;
    }
}
