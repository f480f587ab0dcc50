package shaderstat.corpus.shaderc;

import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.system.MemoryUtil.memUTF8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.lwjgl.util.shaderc.Shaderc;
import org.lwjgl.util.shaderc.ShadercIncludeResolve;
import org.lwjgl.util.shaderc.ShadercIncludeResult;
import org.lwjgl.util.shaderc.ShadercIncludeResultRelease;
import shaderstat.corpus.shaderc.CompileRequest.Dialect;
import shaderstat.corpus.shaderc.CompileRequest.Text;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** One call into the native library, and the memory that it borrows. */
final class ShadercCall {
    private static final int MAX_INCLUDE_DEPTH = 100;
    private static final int MAX_INCLUDED_BYTES = 64 << 20;
    private static final int MAX_ERROR_LENGTH = 400;
    private static final Pattern UNSAFE_IN_NAME = Pattern.compile("[\"\\\\\\p{Cntrl}]");

    /** Never released: glslang would drop its tables of built-in functions, which take 200 ms to make. */
    private static final long COMPILER = Shaderc.shaderc_compiler_initialize();

    private final CompileRequest job;
    private final List<ByteBuffer> borrowed = new ArrayList<>();
    private final Map<String, String> realNames = new HashMap<>();
    private long includedBytes;

    private ShadercCall(CompileRequest job) {
        this.job = job;
    }

    static SpirvModule run(CompileRequest compilation) {
        ShadercCall call = new ShadercCall(compilation);
        long options = Shaderc.shaderc_compile_options_initialize();
        try (ShadercIncludeResolve resolve = ShadercIncludeResolve.create(
                        (user, written, type, from, depth) -> call.include(memUTF8(from), memUTF8(written), depth));
                ShadercIncludeResultRelease release = ShadercIncludeResultRelease.create(
                        (user, result) -> ShadercIncludeResult.create(result).free())) {
            Shaderc.shaderc_compile_options_set_include_callbacks(options, resolve, release, 0);
            call.configure(options);
            return call.compile(options);
        } finally {
            Shaderc.shaderc_compile_options_release(options);
            for (ByteBuffer buffer : call.borrowed) {
                memFree(buffer);
            }
        }
    }

    private void configure(long options) {
        // The oldest target with ray tracing and mesh shaders. The code stays unoptimised: that is the work under test.
        Shaderc.shaderc_compile_options_set_target_env(
                options, Shaderc.shaderc_target_env_vulkan, Shaderc.shaderc_env_version_vulkan_1_2);
        Shaderc.shaderc_compile_options_set_generate_debug_info(options);
        Shaderc.shaderc_compile_options_set_auto_bind_uniforms(options, true);
        Shaderc.shaderc_compile_options_set_auto_map_locations(options, true);
        Shaderc.shaderc_compile_options_set_vulkan_rules_relaxed(options, job.dialect() == Dialect.OPENGL_GLSL);
        if (job.dialect() == Dialect.HLSL) {
            Shaderc.shaderc_compile_options_set_source_language(options, Shaderc.shaderc_source_language_hlsl);
            Shaderc.shaderc_compile_options_set_hlsl_io_mapping(options, true);
            Shaderc.shaderc_compile_options_set_hlsl_offsets(options, true);
            separateRegisterClasses(options);
        }
        for (Map.Entry<String, String> define : job.defines().entrySet()) {
            Shaderc.shaderc_compile_options_add_macro_definition(
                    options, borrow(define.getKey(), false), borrow(define.getValue(), false));
        }
    }

    /** {@code b0}, {@code s0}, {@code t0} and {@code u0} are four resources in HLSL, but would be one binding. */
    private static void separateRegisterClasses(long options) {
        Shaderc.shaderc_compile_options_set_binding_base(options, Shaderc.shaderc_uniform_kind_sampler, 16);
        Shaderc.shaderc_compile_options_set_binding_base(options, Shaderc.shaderc_uniform_kind_texture, 32);
        Shaderc.shaderc_compile_options_set_binding_base(
                options, Shaderc.shaderc_uniform_kind_unordered_access_view, 160);
    }

    private SpirvModule compile(long options) {
        long result = Shaderc.shaderc_compile_into_spv(
                COMPILER,
                borrow(job.source().content(), false),
                kind(job.stage()),
                borrow(safeName(job.source()), true),
                borrow(job.entryPoint(), true),
                options);
        try {
            if (Shaderc.shaderc_result_get_compilation_status(result) != Shaderc.shaderc_compilation_status_success) {
                throw ShaderException.invalid(
                        firstError(Objects.toString(Shaderc.shaderc_result_get_error_message(result), "")));
            }
            long length = Shaderc.shaderc_result_get_length(result);
            SpirvModule.checkSize(length);
            int[] words = new int[(int) length / Integer.BYTES];
            memByteBuffer(Shaderc.nshaderc_result_get_bytes(result), (int) length)
                    .asIntBuffer()
                    .get(words);
            return SpirvModule.of(words);
        } finally {
            Shaderc.shaderc_result_release(result);
        }
    }

    private String firstError(String log) {
        String error = log.lines()
                .filter(line -> line.contains("error:"))
                .findFirst()
                .orElse(log)
                .strip();
        if (error.length() > MAX_ERROR_LENGTH) {
            error = error.substring(0, MAX_ERROR_LENGTH) + "...";
        }
        // An HLSL entry point that does not exist draws no error, and at most a warning.
        return error.contains("error:")
                ? error
                : (job.source().name() + ": no code came of the entry point " + job.entryPoint() + ". " + error)
                        .strip();
    }

    private long include(String from, String written, long depth) {
        Optional<Text> found = job.includes().apply(realNames.getOrDefault(from, from), written);
        // To shaderc, a result without a name is a refusal, and its content is the reason.
        Text text = found.orElse(new Text("", "no such file in the corpus, which an include may not leave"));
        includedBytes += text.content().length() + 1024;
        if (depth > MAX_INCLUDE_DEPTH) {
            text = new Text("", "includes are nested more than " + MAX_INCLUDE_DEPTH + " deep");
        } else if (includedBytes > MAX_INCLUDED_BYTES) {
            text = new Text("", "more than " + (MAX_INCLUDED_BYTES >> 20) + " MiB of text is included");
        }
        // The name is also read as a C string.
        ByteBuffer name = borrow(safeName(text), true);
        return ShadercIncludeResult.calloc()
                .source_name(name.limit(name.limit() - 1))
                .content(borrow(text.content(), false))
                .address();
    }

    /** shaderc pastes a file's name into {@code #line} directives, which a quote or a line break would end. */
    private String safeName(Text text) {
        String safe = UNSAFE_IN_NAME
                .matcher(text.name())
                .replaceAll(match ->
                        "%" + HexFormat.of().toHexDigits((byte) match.group().charAt(0)));
        realNames.put(safe, text.name());
        return safe;
    }

    private ByteBuffer borrow(String text, boolean terminated) {
        ByteBuffer buffer = memUTF8(text, terminated);
        borrowed.add(buffer);
        return buffer;
    }

    private static int kind(Stage stage) {
        return switch (stage) {
            case VS -> Shaderc.shaderc_vertex_shader;
            case TCS -> Shaderc.shaderc_tess_control_shader;
            case TES -> Shaderc.shaderc_tess_evaluation_shader;
            case GS -> Shaderc.shaderc_geometry_shader;
            case FS -> Shaderc.shaderc_fragment_shader;
            case CS -> Shaderc.shaderc_compute_shader;
            case TASK -> Shaderc.shaderc_task_shader;
            case MESH -> Shaderc.shaderc_mesh_shader;
            case RGEN -> Shaderc.shaderc_raygen_shader;
            case RAHIT -> Shaderc.shaderc_anyhit_shader;
            case RCHIT -> Shaderc.shaderc_closesthit_shader;
            case RMISS -> Shaderc.shaderc_miss_shader;
            case RINT -> Shaderc.shaderc_intersection_shader;
            case RCALL -> Shaderc.shaderc_callable_shader;
        };
    }
}
