package shaderstat.passes.gpu;

/** The numbers of a model's {@code [limits]} table, with their ranges. {@code navi21.toml} says what each means. */
public enum HardwareLimit {
    WAVE_SIZE(1, 128),
    SMALL_WAVE_SIZE(1, 128),
    WAVE_SLOTS(1, 1024),
    VGPR_FILE(1, 1 << 16),
    VGPR_GRANULE(1, 256),
    MAX_VGPRS(1, 4096),
    SGPR_FILE(1, 1 << 20),
    SGPR_GRANULE(1, 256),
    MAX_SGPRS(1, 4096),
    RESERVED_SGPRS(0, 256),
    LDS_PER_SIMD(1, 1 << 24),
    LDS_GRANULE(1, 1 << 16),
    LDS_UNIT(1, 1 << 16),
    LDS_PER_INPUT(0, 1024),
    SCRATCH_GRANULE(1, 1 << 16),
    REGISTER_ARRAY_BYTES(0, 1 << 16),
    SCALAR_OPERANDS(1, 3),
    INLINE_PUSH_CONSTANTS(0, 64),
    USER_SGPRS(0, 64, true),
    BUFFER_OFFSET(0, Integer.MAX_VALUE),
    LOAD_WINDOW(0, 4096),
    SCALAR_LOAD_WINDOW(0, 4096),
    CULLING_LDS(0, 1 << 16),
    VALU_CYCLES(1, 1024),
    SALU_CYCLES(1, 1024),
    ALU_LATENCY(0, 1024),
    SMEM_LATENCY(0, 1 << 16),
    SMEM_MISS_LATENCY(0, 1 << 16),
    VMEM_LATENCY(0, 1 << 16),
    LDS_LATENCY(0, 1 << 16);

    final int min;
    final int max;

    /** Whether a file may leave it out, which makes it the least that it can be. */
    final boolean optional;

    HardwareLimit(int min, int max) {
        this(min, max, false);
    }

    HardwareLimit(int min, int max, boolean optional) {
        this.optional = optional;
        this.min = min;
        this.max = max;
    }
}
