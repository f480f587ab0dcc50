package shaderstat.harness.opengl.child;

import java.util.List;
import shaderstat.harness.driver.DeviceReport;

/** What a child says. */
public sealed interface GlReply {
    /** The greeting of one that has a driver. */
    record Opened(DeviceReport device) implements GlReply {}

    /** The messages of a link and, if listings were asked for, what the driver printed before each. */
    record Linked(List<String> messages, List<String> listings) implements GlReply {}

    /** The log of the shader with this index, which does not compile, or of the {@link #LINKER}. */
    record Rejected(int shader, String log) implements GlReply {
        public static final int LINKER = -1;
    }

    /** The driver lacks what the program needs or, as a greeting, there is no driver. */
    record Lacking(String reason) implements GlReply {}
}
