package shaderstat.harness.vulkan.loose;

/** The numbers of SPIR-V that describe a shader's interface, and those that a partner stage is written with. */
final class Spv {
    static final int OP_LINE = 8;
    static final int OP_EXTENSION = 10;
    static final int OP_EXT_INST = 12;
    static final int OP_MEMORY_MODEL = 14;
    static final int OP_ENTRY_POINT = 15;
    static final int OP_EXECUTION_MODE = 16;
    static final int OP_CAPABILITY = 17;
    static final int OP_TYPE_VOID = 19;
    static final int OP_TYPE_INT = 21;
    static final int OP_TYPE_FLOAT = 22;
    static final int OP_TYPE_VECTOR = 23;
    static final int OP_TYPE_MATRIX = 24;
    static final int OP_TYPE_IMAGE = 25;
    static final int OP_TYPE_SAMPLER = 26;
    static final int OP_TYPE_SAMPLED_IMAGE = 27;
    static final int OP_TYPE_ARRAY = 28;
    static final int OP_TYPE_RUNTIME_ARRAY = 29;
    static final int OP_TYPE_STRUCT = 30;
    static final int OP_TYPE_POINTER = 32;
    static final int OP_TYPE_FUNCTION = 33;
    static final int OP_CONSTANT = 43;
    static final int OP_SPEC_CONSTANT = 50;
    static final int OP_FUNCTION = 54;
    static final int OP_FUNCTION_END = 56;
    static final int OP_FUNCTION_CALL = 57;
    static final int OP_VARIABLE = 59;
    static final int OP_LOAD = 61;
    static final int OP_STORE = 62;
    static final int OP_ACCESS_CHAIN = 65;
    static final int OP_DECORATE = 71;
    static final int OP_MEMBER_DECORATE = 72;
    static final int OP_VECTOR_SHUFFLE = 79;
    static final int OP_COMPOSITE_CONSTRUCT = 80;
    static final int OP_COMPOSITE_EXTRACT = 81;
    static final int OP_COMPOSITE_INSERT = 82;
    static final int OP_CONVERT_U_TO_F = 112;
    static final int OP_S_CONVERT = 114;
    static final int OP_F_CONVERT = 115;
    static final int OP_BITCAST = 124;
    static final int OP_I_ADD = 128;
    static final int OP_F_ADD = 129;
    static final int OP_I_MUL = 132;
    static final int OP_F_MUL = 133;
    static final int OP_LABEL = 248;
    static final int OP_RETURN = 253;
    static final int OP_UNTYPED_VARIABLE = 4418;
    static final int OP_TYPE_ACCELERATION_STRUCTURE = 5341;

    // Execution models
    static final int MODEL_VERTEX = 0;
    static final int MODEL_TESSELLATION_CONTROL = 1;
    static final int MODEL_TESSELLATION_EVALUATION = 2;
    static final int MODEL_FRAGMENT = 4;
    static final int MODEL_MESH = 5365;

    // Storage classes
    static final int UNIFORM_CONSTANT = 0;
    static final int INPUT = 1;
    static final int UNIFORM = 2;
    static final int OUTPUT = 3;
    static final int PUSH_CONSTANT = 9;
    static final int STORAGE_BUFFER = 12;

    // Decorations
    static final int SPEC_ID = 1;
    static final int BLOCK = 2;
    static final int BUFFER_BLOCK = 3;
    static final int ROW_MAJOR = 4;
    static final int ARRAY_STRIDE = 6;
    static final int MATRIX_STRIDE = 7;
    static final int BUILT_IN = 11;
    static final int FLAT = 14;
    static final int PATCH = 15;
    static final int STREAM = 29;
    static final int LOCATION = 30;
    static final int COMPONENT = 31;
    static final int INDEX = 32;
    static final int BINDING = 33;
    static final int DESCRIPTOR_SET = 34;
    static final int OFFSET = 35;
    static final int INPUT_ATTACHMENT_INDEX = 43;
    static final int PER_PRIMITIVE = 5271;
    static final int PER_VERTEX = 5285;

    // Built-ins
    static final int POSITION = 0;
    static final int POINT_SIZE = 1;
    static final int CLIP_DISTANCE = 3;
    static final int CULL_DISTANCE = 4;
    static final int PRIMITIVE_ID = 7;
    static final int INVOCATION_ID = 8;
    static final int TESS_LEVEL_OUTER = 11;
    static final int TESS_LEVEL_INNER = 12;
    static final int TESS_COORD = 13;
    static final int FRAG_COORD = 15;
    static final int VERTEX_INDEX = 42;

    // Execution modes
    static final int SPACING_EQUAL = 1;
    static final int SPACING_FRACTIONAL_EVEN = 2;
    static final int SPACING_FRACTIONAL_ODD = 3;
    static final int VERTEX_ORDER_CW = 4;
    static final int VERTEX_ORDER_CCW = 5;
    static final int ORIGIN_UPPER_LEFT = 7;
    static final int LOCAL_SIZE = 17;
    static final int INPUT_POINTS = 19;
    static final int INPUT_LINES = 20;
    static final int INPUT_LINES_ADJACENCY = 21;
    static final int TRIANGLES = 22;
    static final int INPUT_TRIANGLES_ADJACENCY = 23;
    static final int QUADS = 24;
    static final int ISOLINES = 25;
    static final int OUTPUT_VERTICES = 26;
    static final int OUTPUT_PRIMITIVES = 5270;
    static final int OUTPUT_TRIANGLES = 5298;

    // Capabilities
    static final int CAN_SHADER = 1;
    static final int CAN_TESSELLATION = 3;
    static final int CAN_FLOAT16 = 9;
    static final int CAN_FLOAT64 = 10;
    static final int CAN_INT64 = 11;
    static final int CAN_INT16 = 22;
    static final int CAN_TESSELLATION_POINT_SIZE = 23;
    static final int CAN_GEOMETRY_POINT_SIZE = 24;
    static final int CAN_CLIP_DISTANCE = 32;
    static final int CAN_CULL_DISTANCE = 33;
    static final int CAN_SAMPLE_RATE_SHADING = 35;
    static final int CAN_INPUT_OUTPUT_16 = 4436;
    static final int CAN_MULTI_VIEW = 4439;
    static final int CAN_MESH_SHADING = 5283;

    // Image dimensions
    static final int DIM_BUFFER = 5;
    static final int DIM_SUBPASS_DATA = 6;

    private Spv() {}
}
