package shaderstat.corpus.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.linux.DynamicLinkLoader;

/** A stand-in for a driver, which fails in each way that real ones do. */
@Timeout(120)
@EnabledOnOs(OS.LINUX)
class ChildPoolTest {
    static final class Words implements Protocol<String, String> {
        @Override
        public void putRequest(Wire wire, String request) {
            wire.putString(request);
        }

        @Override
        public String getRequest(Wire wire) {
            return wire.getString();
        }

        @Override
        public void putReply(Wire wire, String reply) {
            wire.putString(reply);
        }

        @Override
        public String getReply(Wire wire) {
            return wire.getString();
        }
    }

    public static final class Faulty {
        private static boolean corrupted;

        public static void main(String[] args) throws IOException {
            if (System.getenv("BROKEN") != null) {
                throw new IllegalStateException("no device");
            }
            ChildLoop.serve(args, new Words(), () -> "hello", Faulty::answer);
        }

        private static String answer(String request) {
            System.out.println("asked to " + request);
            if (corrupted || request.equals("crash")) {
                JNI.invokePP(8, libc("strlen"));
            }
            corrupted = request.equals("corrupt");
            if (request.equals("grow")) {
                MemoryUtil.memSet(MemoryUtil.nmemAlloc(300 << 20), 1, 300 << 20);
            }
            while (request.equals("hang") || request.equals("grow")) {
                JNI.invokeI(libc("pause"));
            }
            return Long.toString(ProcessHandle.current().pid());
        }

        private static long libc(String function) {
            return DynamicLinkLoader.dlsym(
                    DynamicLinkLoader.dlopen((CharSequence) null, DynamicLinkLoader.RTLD_LAZY), function);
        }
    }

    /** Prints the id of a child, and then makes it hang. */
    public static final class Parent {
        public static void main(String[] args) throws ChildFailure {
            ChildPool<String, String> pool = pool(Map.of(), Limits.DEFAULT);
            System.out.println(ask(pool, "work"));
            ask(pool, "hang");
        }
    }

    private static ChildPool<String, String> pool(Map<String, String> environment, Limits limits) {
        return new ChildPool<>("the driver", Faulty.class, new Words(), environment, limits);
    }

    private static String ask(ChildPool<String, String> pool, String request) throws ChildFailure {
        return pool.ask(request, greeting -> {});
    }

    private static ChildFailure failure(ChildPool<String, String> pool, String request) {
        return catchThrowableOfType(ChildFailure.class, () -> ask(pool, request));
    }

    @Test
    void aCrashOrTooMuchMemoryCostsOneRequest() throws ChildFailure {
        try (ChildPool<String, String> pool = pool(Map.of(), new Limits(60, 256))) {
            assertThat(failure(pool, "crash").reason())
                    .startsWith("the driver crashed with SIGSEGV in libc")
                    .endsWith("(asked to crash)");
            assertThat(failure(pool, "grow").reason()).isEqualTo("the driver passed the memory limit of 256 MiB");
            assertThat(ask(pool, "work")).isEqualTo(ask(pool, "work"));
        }
    }

    @Test
    void aCrashThatAnEarlierRequestCausedIsTriedAgainInANewChild() throws ChildFailure {
        try (ChildPool<String, String> pool = pool(Map.of(), Limits.DEFAULT)) {
            assertThat(ask(pool, "corrupt")).isNotEqualTo(ask(pool, "work"));
        }
    }

    @Test
    void aHangIsStoppedAtTheTimeLimit() {
        try (ChildPool<String, String> pool = pool(Map.of(), new Limits(1, 2048))) {
            ChildFailure failure = failure(pool, "hang");
            assertThat(failure.kind()).isEqualTo(ChildFailure.Kind.TIMEOUT);
            assertThat(failure.reason()).contains("time limit of 1 s");
        }
    }

    @Test
    void aChildThatCannotStartIsNoFaultOfTheRequest() {
        try (ChildPool<String, String> pool = pool(Map.of("BROKEN", "1"), Limits.DEFAULT)) {
            ChildFailure failure = failure(pool, "work");
            assertThat(failure.kind()).isEqualTo(ChildFailure.Kind.START);
            assertThat(failure.reason()).contains("no device");
        }
    }

    @Test
    void aBusyChildEndsWithAParentThatIsKilled() throws Exception {
        String java = ProcessHandle.current().info().command().orElseThrow();
        Process parent =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Parent.class.getName()).start();
        ProcessHandle child = ProcessHandle.of(
                        Long.parseLong(parent.inputReader().readLine()))
                .orElseThrow();
        try {
            Thread.sleep(200);
            assertThat(isRunning(child)).isTrue();
            parent.destroyForcibly().waitFor();
            for (int tries = 0; tries < 500 && isRunning(child); tries++) {
                Thread.sleep(20);
            }
            assertThat(isRunning(child)).isFalse();
        } finally {
            parent.destroyForcibly();
            child.destroyForcibly();
        }
    }

    /** False for a process that has ended, whether or not anyone has reaped it. */
    private static boolean isRunning(ProcessHandle process) {
        try {
            return !Files.readString(Path.of("/proc/" + process.pid() + "/statm"))
                    .startsWith("0 ");
        } catch (IOException gone) {
            return false;
        }
    }
}
