package shaderstat.harness.opengl.child;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.linux.DynamicLinkLoader;

/** Takes over this process's standard output and error, since OpenGL drivers give their listings no other way. */
final class PrintedText {
    private static final long LIBC = DynamicLinkLoader.dlopen((CharSequence) null, DynamicLinkLoader.RTLD_LAZY);

    private final InputStream printed;

    private PrintedText(InputStream printed) {
        this.printed = printed;
    }

    static PrintedText capture() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            int file = JNI.invokePI(MemoryUtil.memAddress(stack.ASCII("listings")), 0, function("memfd_create"));
            JNI.invokeI(file, 1, function("dup2"));
            JNI.invokeI(file, 2, function("dup2"));
            return new PrintedText(new FileInputStream("/proc/self/fd/" + file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What has been printed since the last call. */
    String take() {
        JNI.invokePI(MemoryUtil.NULL, function("fflush"));
        try {
            return new String(printed.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long function(String name) {
        return DynamicLinkLoader.dlsym(LIBC, name);
    }
}
