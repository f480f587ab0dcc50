package shaderstat.harness.opengl.child;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGL15;
import org.lwjgl.egl.EGLCapabilities;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11C;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.opengl.GLDebugMessageCallback;
import shaderstat.corpus.process.ChildLoop;
import shaderstat.harness.driver.DeviceReport;
import shaderstat.harness.opengl.child.GlContexts.GlContext;
import shaderstat.harness.opengl.child.GlProgram.Profile;

/** Loads the driver, says what it found, and then links programs from standard input until that ends. */
public final class GlChild {
    private final List<GlReply.Message> messages = new ArrayList<>();
    private long lastNanos;
    private @Nullable GlContexts contexts;
    private @Nullable PrintedText printed;

    private GlChild() {}

    public static void main(String[] args) throws IOException {
        GlChild child = new GlChild();
        ChildLoop.serve(args, new GlProtocol(), child::introduce, child::answer);
        Runtime.getRuntime().halt(0);
    }

    /** Loads a child's largest classes, and no native code, so that an archive of this process's classes holds them. */
    public static void loadClasses() {
        var unused =
                List.of(EGL.class, EGL15.class, EGLCapabilities.class, GL.class, GL43C.class, GLCapabilities.class);
    }

    private GlReply introduce() {
        try {
            contexts = GlContexts.open(GLDebugMessageCallback.create((source, type, id, severity, length, text, user) ->
                            hear(GLDebugMessageCallback.getMessage(length, text))))
                    .orElse(null);
            return contexts == null ? new GlReply.Lacking("EGL opens no device") : new GlReply.Opened(device());
        } catch (LinkageError e) {
            return new GlReply.Lacking("libEGL.so.1 does not load");
        } catch (IOException e) {
            return new GlReply.Lacking(String.valueOf(e.getMessage()));
        }
    }

    private static DeviceReport device() throws IOException {
        // AMD's name ends with the kernel's version, which is no part of the device.
        String name = GlContexts.string(GL11C.GL_RENDERER).replaceFirst(", DRM [^)]*", "");
        // As in "4.6 (Compatibility Profile) Mesa 26.2.6".
        String version = GlContexts.string(GL11C.GL_VERSION);
        String driver = version.substring(Math.max(0, version.indexOf("Mesa")));
        return new DeviceReport(name, driver, "", List.of(), DeviceReport.loadedLibraries());
    }

    private void hear(String message) {
        long now = System.nanoTime();
        messages.add(new GlReply.Message(message, printed == null ? "" : printed.take(), (now - lastNanos) / 1000));
        lastNanos = now;
    }

    private GlReply answer(GlProgram program) {
        GlContext context = contexts == null ? null : contexts.use(program.profile());
        if (context == null) {
            return new GlReply.Lacking(
                    "needs a " + program.profile().name().toLowerCase(Locale.ROOT) + " context: the device has none");
        }
        if (program.glslVersion() > context.glslVersion()) {
            return new GlReply.Lacking("needs " + glsl(program, program.glslVersion()) + ": the device has "
                    + glsl(program, context.glslVersion()));
        }
        for (String extension : program.extensions()) {
            if (!context.extensions().contains(extension)) {
                return new GlReply.Lacking("needs " + extension + ": the device lacks it");
            }
        }
        if (program.listings()) {
            printed = printed == null ? PrintedText.capture() : printed;
            printed.take();
        }
        messages.clear();
        lastNanos = System.nanoTime();
        return ProgramBuild.build(program, context.shaders()).orElse(new GlReply.Linked(messages));
    }

    private static String glsl(GlProgram program, int version) {
        return (program.profile() == Profile.ES ? "GLSL ES " : "GLSL ") + version / 100 + "." + version % 100 / 10
                + "0";
    }
}
