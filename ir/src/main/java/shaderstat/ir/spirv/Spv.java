package shaderstat.ir.spirv;

/** The opcode that the corpus looks for. */
public final class Spv {
    public static final int ENTRY_POINT = 15;

    private Spv() {}
}
