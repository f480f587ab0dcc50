package shaderstat.ir;

/** The property bits of the opcode table. {@link Op}'s accessors say what each means. */
final class Properties {
    static final int COMMUTATIVE = 1;
    static final int EFFECT = 1 << 1;
    static final int READS = 1 << 2;
    static final int WRITES = 1 << 3;
    static final int CONVERGENT = 1 << 4;

    private Properties() {}
}
