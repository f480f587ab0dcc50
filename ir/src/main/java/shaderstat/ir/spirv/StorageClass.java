package shaderstat.ir.spirv;

/** SPIR-V's storage classes. */
final class StorageClass {
    static final int UNIFORM_CONSTANT = 0;
    static final int INPUT = 1;
    static final int UNIFORM = 2;
    static final int OUTPUT = 3;
    static final int WORKGROUP = 4;
    static final int PRIVATE = 6;
    static final int PUSH_CONSTANT = 9;
    static final int STORAGE_BUFFER = 12;
    static final int CALLABLE_DATA_KHR = 5328;
    static final int INCOMING_CALLABLE_DATA_KHR = 5329;
    static final int RAY_PAYLOAD_KHR = 5338;
    static final int HIT_ATTRIBUTE_KHR = 5339;
    static final int INCOMING_RAY_PAYLOAD_KHR = 5342;
    static final int SHADER_RECORD_BUFFER_KHR = 5343;
    static final int PHYSICAL_STORAGE_BUFFER = 5349;
    static final int HIT_OBJECT_ATTRIBUTE_NV = 5385;
    static final int TASK_PAYLOAD_WORKGROUP_EXT = 5402;
    static final int HIT_OBJECT_ATTRIBUTE_EXT = 5411;

    private StorageClass() {}
}
