package shaderstat.corpus.process;

import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Function;
import java.util.function.Supplier;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Library;
import org.lwjgl.system.linux.DynamicLinkLoader;

/** The child's end of a {@link ChildPool}, for its {@code main} to call. */
public final class ChildLoop {
    /** Replies have a descriptor of their own, because native code and a dying JVM write to standard output. */
    static final int REPLY_DESCRIPTOR = 3;

    /** Windows has no shell to open that descriptor, so there replies take standard error. */
    static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");

    private static final long PR_SET_PDEATHSIG = 1;
    private static final long SIGKILL = 9;

    private ChildLoop() {}

    /** Sends the greeting, and then answers requests until the pool closes. */
    public static <Q, A> void serve(String[] args, Protocol<Q, A> protocol, Supplier<A> greeting, Function<Q, A> answer)
            throws IOException {
        if (!endWithParent(Long.parseLong(args[0]))) {
            return;
        }
        Wire wire = new Wire(System.in, WINDOWS ? System.err : new FileOutputStream("/dev/fd/" + REPLY_DESCRIPTOR));
        try {
            for (A reply = greeting.get(); ; reply = answer.apply(protocol.getRequest(wire))) {
                protocol.putReply(wire, reply);
                wire.send();
                wire.receive();
            }
        } catch (EOFException closed) {
            // There is no more work.
        }
    }

    /**
     * LWJGL unpacks its library into the temporary folder. If two processes do so at once, one takes that folder to be
     * unusable and leaves {@code .lwjgl} in the working folder, so children take turns. A child that uses LWJGL
     * before {@link #serve} calls this first.
     */
    public static void loadLwjgl() {
        Path lock = Path.of(
                System.getProperty("java.io.tmpdir"), "shaderstat-" + System.getProperty("user.name") + ".lock");
        try (FileChannel turn = FileChannel.open(
                lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            turn.lock();
            Library.initialize();
        } catch (IOException noLock) {
            // LWJGL then loads at its first use, which nearly always goes well.
        }
    }

    /** However the parent goes, and whatever native code is doing then. False if it has gone already. */
    private static boolean endWithParent(long parent) {
        if (!System.getProperty("os.name").equals("Linux")) {
            return ProcessHandle.of(parent)
                    .map(handle ->
                            handle.onExit().thenRun(() -> Runtime.getRuntime().halt(1)))
                    .isPresent();
        }
        loadLwjgl();
        long process = DynamicLinkLoader.dlopen((CharSequence) null, DynamicLinkLoader.RTLD_LAZY);
        if (JNI.invokePPI(PR_SET_PDEATHSIG, SIGKILL, DynamicLinkLoader.dlsym(process, "prctl")) != 0) {
            throw new IllegalStateException("the kernel will not end this process with its parent");
        }
        return JNI.invokeI(DynamicLinkLoader.dlsym(process, "getppid")) == parent;
    }
}
