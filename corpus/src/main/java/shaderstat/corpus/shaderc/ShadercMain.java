package shaderstat.corpus.shaderc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.lwjgl.util.shaderc.Shaderc;
import shaderstat.corpus.process.ChildLoop;
import shaderstat.corpus.shaderc.ShadercRequest.Dialect;
import shaderstat.corpus.shaderc.ShadercRequest.Result;
import shaderstat.ir.Stage;

/** The child process that holds the native library. */
public final class ShadercMain {
    /** glslang recurses once for each term of an expression. */
    private static final long STACK_BYTES = 1L << 29;

    private ShadercMain() {}

    public static void main(String[] args) {
        new Thread(null, () -> serve(args), "shaderc", STACK_BYTES).start();
    }

    /** Compiles an empty shader in this process, so that an archive of its classes holds those that a child needs. */
    public static void loadClasses() {
        Map<String, String> texts = Map.of("empty", "#version 450\nvoid main() {}");
        answer(
                Shaderc.shaderc_compiler_initialize(),
                new ShadercRequest(false, Dialect.VULKAN_GLSL, 0, Stage.CS, "main", Map.of(), texts, Map.of()));
    }

    private static void serve(String[] args) {
        ChildLoop.loadLwjgl();
        // Never released: glslang would drop its tables of built-in functions, which take 200 ms to make.
        long compiler = Shaderc.shaderc_compiler_initialize();
        try {
            ChildLoop.serve(
                    args, new ShadercProtocol(), () -> Result.failure(""), request -> answer(compiler, request));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().halt(0);
    }

    private static Result answer(long compiler, ShadercRequest request) {
        boolean hlsl = request.dialect().isHlsl();
        Result result = new ShadercCall(compiler, request).run(hlsl);
        return hlsl && result.succeeded()
                ? HlslCall.run(request, new String(result.output(), StandardCharsets.UTF_8))
                : result;
    }
}
