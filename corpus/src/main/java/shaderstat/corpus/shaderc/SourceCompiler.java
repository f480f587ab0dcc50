package shaderstat.corpus.shaderc;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.lwjgl.Version;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** Runs shaderc where it can do least harm. Threads may call it at once. */
public final class SourceCompiler {
    /** The largest source or include file. */
    public static final int MAX_SOURCE_BYTES = 4 << 20;

    private static final int MAX_SECONDS = 60;

    /** glslang recurses once for each term of an expression, and a native overflow ends the process. */
    private static final long STACK_BYTES = 1L << 30;

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(null, task, "shaderc", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    private SourceCompiler() {}

    /** Each release of LWJGL carries one build of shaderc, which has no version call of its own. */
    public static String version() {
        return Version.getVersion();
    }

    /** Throws {@link ShaderException} with the file and line of the first error. */
    public static SpirvModule compile(CompileRequest compilation) {
        try {
            return THREADS.submit(() -> ShadercCall.run(compilation)).get(MAX_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new ShaderException(ShaderException.Kind.TIMEOUT, "shaderc took more than " + MAX_SECONDS + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new InterruptedIOException("interrupted while shaderc ran"));
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ShaderException fault) {
                throw fault;
            }
            throw new IllegalStateException("shaderc could not run: " + e.getCause(), e);
        }
    }
}
