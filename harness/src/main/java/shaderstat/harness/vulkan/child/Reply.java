package shaderstat.harness.vulkan.child;

import java.util.List;
import shaderstat.harness.driver.DeviceReport;
import shaderstat.harness.driver.DriverExecutable;

/** What a child answers. */
public sealed interface Reply {
    /** Why there is no result; empty if there is one. */
    default String reason() {
        return "";
    }

    /** Its first words, once it has found a device. */
    record Ready(DeviceReport device) implements Reply {}

    record Compiled(List<DriverExecutable> executables) implements Reply {}

    /** The device lacks something that the recipe needs, so the driver was not called. */
    record Unsupported(String reason) implements Reply {}

    /** The loader or the driver returned an error. */
    record Refused(String reason) implements Reply {}
}
