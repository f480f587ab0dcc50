package shaderstat.harness.opengl.child;

import java.util.List;
import shaderstat.harness.driver.DeviceReport;

/** What a child says. */
public sealed interface GlReply {
    /** The greeting of one that has a driver. */
    record Opened(DeviceReport device) implements GlReply {}

    record Linked(List<Message> messages) implements GlReply {}

    /**
     * One of the driver's debug messages.
     *
     * @param printed what it printed since the one before, if listings were asked for
     * @param microseconds the time since the one before, or since the program was begun
     */
    record Message(String text, String printed, long microseconds) {}

    /** The log of the shader with this index, which does not compile, or of the {@link #LINKER}. */
    record Rejected(int shader, String log) implements GlReply {
        public static final int LINKER = -1;
    }

    /** The driver lacks what the program needs or, as a greeting, there is no driver. */
    record Lacking(String reason) implements GlReply {}
}
