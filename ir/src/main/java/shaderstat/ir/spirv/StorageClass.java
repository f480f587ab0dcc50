package shaderstat.ir.spirv;

/** SPIR-V's storage classes. */
public final class StorageClass {
    public static final int UNIFORM_CONSTANT = 0;
    public static final int INPUT = 1;
    public static final int UNIFORM = 2;
    public static final int OUTPUT = 3;
    public static final int WORKGROUP = 4;
    public static final int PRIVATE = 6;
    public static final int PUSH_CONSTANT = 9;
    public static final int STORAGE_BUFFER = 12;
    public static final int CALLABLE_DATA_KHR = 5328;
    public static final int INCOMING_CALLABLE_DATA_KHR = 5329;
    public static final int RAY_PAYLOAD_KHR = 5338;
    public static final int HIT_ATTRIBUTE_KHR = 5339;
    public static final int INCOMING_RAY_PAYLOAD_KHR = 5342;
    public static final int SHADER_RECORD_BUFFER_KHR = 5343;
    public static final int PHYSICAL_STORAGE_BUFFER = 5349;
    public static final int HIT_OBJECT_ATTRIBUTE_NV = 5385;
    public static final int TASK_PAYLOAD_WORKGROUP_EXT = 5402;
    public static final int HIT_OBJECT_ATTRIBUTE_EXT = 5411;

    private StorageClass() {}
}
