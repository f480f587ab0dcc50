package shaderstat.harness.vulkan.child;

import java.util.List;

/** What a child answers. */
public sealed interface Reply {
    /** Why there is no result; empty if there is one. */
    default String reason() {
        return "";
    }

    /**
     * Its first words, once it has found a device.
     *
     * @param device the device's name
     * @param driver the driver's name and version
     * @param linksLibraries whether the device has graphics pipeline libraries
     * @param libraries the shared libraries in the process, other than Java's
     */
    record Ready(String device, String driver, String pciId, boolean linksLibraries, List<String> libraries)
            implements Reply {}

    record Compiled(List<DriverExecutable> executables) implements Reply {}

    /** The device lacks something that the recipe needs, so the driver was not called. */
    record Unsupported(String reason) implements Reply {}

    /** The loader or the driver returned an error. */
    record Refused(String reason) implements Reply {}
}
