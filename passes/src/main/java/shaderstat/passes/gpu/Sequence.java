package shaderstat.passes.gpu;

/** The fixed runs of instructions in a model's {@code [sequences]} table. {@code navi21.toml} says what each is for. */
public enum Sequence {
    PROGRAM_END,
    FRAGMENT_INPUT_SETUP,
    WHOLE_QUAD_MODE,
    VERTEX_PROLOGUE,
    PRIMITIVE_CULLING,
    GEOMETRY_OUTPUT,
    MESH_OUTPUT,
    TESSELLATION_FACTORS,
    RAY_STAGE,
    DESCRIPTOR_SET,
    INTERPOLATE,
    FLAT_INPUT,
    BARYCENTRICS_AT,
    EXPORT,
    PARAMETER_SETUP,
    PARAMETER_EXPORT,
    VERTEX_BUFFER,
    CUBE_COORDINATES,
    SAMPLE_MASK,
    SIZE_QUERY,
    WATERFALL,
    CONSTANT_TABLE,
    UNIFORM_ATOMIC,
    ANGLE_IN_TURNS,
    QUAD_DIFFERENCES,
    RECIPROCAL,
    UNIFORM_RECIPROCAL,
    OTHER_DIVISION_RESULT,
    DIVIDE_BY_CONSTANT,
    DIVERGENT_IF,
    DIVERGENT_ELSE,
    DIVERGENT_END,
    DIVERGENT_LOOP,
    DIVERGENT_JUMP,
    DISCARD,
    EARLY_EXIT,
    RAY_QUERY_STEP,
    TRACE_RAY;

    private final String label = ModelKeys.of(this);

    /** Its key in a model file. */
    public String label() {
        return label;
    }
}
