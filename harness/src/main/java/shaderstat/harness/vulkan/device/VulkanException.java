package shaderstat.harness.vulkan.device;

/** The loader or the driver is missing, or refused a call. */
public final class VulkanException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The core error codes, from -1 down. */
    private static final String[] ERRORS = {
        "OUT_OF_HOST_MEMORY",
        "OUT_OF_DEVICE_MEMORY",
        "INITIALIZATION_FAILED",
        "DEVICE_LOST",
        "MEMORY_MAP_FAILED",
        "LAYER_NOT_PRESENT",
        "EXTENSION_NOT_PRESENT",
        "FEATURE_NOT_PRESENT",
        "INCOMPATIBLE_DRIVER",
        "TOO_MANY_OBJECTS",
        "FORMAT_NOT_SUPPORTED",
        "FRAGMENTED_POOL",
        "UNKNOWN"
    };

    public VulkanException(String message) {
        super(message);
    }

    /** Throws unless the result of the named call is {@code VK_SUCCESS}. */
    public static void check(int result, String call) {
        if (result != 0) {
            throw of(result, call);
        }
    }

    public static VulkanException of(int result, String call) {
        boolean named = result < 0 && -result <= ERRORS.length;
        return new VulkanException(call + " returned " + (named ? "VK_ERROR_" + ERRORS[-result - 1] : result));
    }
}
