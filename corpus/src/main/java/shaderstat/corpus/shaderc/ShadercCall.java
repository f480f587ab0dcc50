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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.util.shaderc.Shaderc;
import org.lwjgl.util.shaderc.ShadercIncludeResolve;
import org.lwjgl.util.shaderc.ShadercIncludeResult;
import org.lwjgl.util.shaderc.ShadercIncludeResultRelease;
import shaderstat.corpus.shaderc.ShadercRequest.Dialect;
import shaderstat.corpus.shaderc.ShadercRequest.Result;
import shaderstat.corpus.source.Includes.Directive;
import shaderstat.corpus.source.SourceText;
import shaderstat.ir.Stage;

/** One call into shaderc, and the memory that it borrows. */
final class ShadercCall {
    private static final int MAX_INCLUDE_DEPTH = 100;
    private static final int MAX_INCLUDED_BYTES = 64 << 20;
    private static final Pattern INCLUDE_PATH = Pattern.compile("#[ \\t]*include[ \\t]*[\"<][^\">\\n]*");
    private static final Pattern UNSAFE_IN_NAME = Pattern.compile("[\"\\\\\\p{Cntrl}]");

    /** shaderc's own are the least that OpenGL promises. These are as large as desktop GPUs have, as limit and value. */
    private static final int[][] LIMITS = {
        {Shaderc.shaderc_limit_max_compute_work_group_size_z, 1024},
        {Shaderc.shaderc_limit_max_mesh_work_group_size_x_ext, 1024},
        {Shaderc.shaderc_limit_max_mesh_work_group_size_y_ext, 1024},
        {Shaderc.shaderc_limit_max_mesh_work_group_size_z_ext, 1024},
        {Shaderc.shaderc_limit_max_task_work_group_size_x_ext, 1024},
        {Shaderc.shaderc_limit_max_task_work_group_size_y_ext, 1024},
        {Shaderc.shaderc_limit_max_task_work_group_size_z_ext, 1024},
        {Shaderc.shaderc_limit_max_mesh_output_vertices_ext, 1024},
        {Shaderc.shaderc_limit_max_mesh_output_primitives_ext, 1024},
        {Shaderc.shaderc_limit_max_geometry_output_vertices, 1024},
        {Shaderc.shaderc_limit_max_vertex_attribs, 64},
        {Shaderc.shaderc_limit_max_combined_texture_image_units, 1 << 16},
        {Shaderc.shaderc_limit_min_program_texel_offset, -32},
        {Shaderc.shaderc_limit_max_program_texel_offset, 31},
        {Shaderc.shaderc_limit_max_atomic_counter_bindings, 16},
        {Shaderc.shaderc_limit_max_transform_feedback_interleaved_components, 128},
    };

    private final long compiler;
    private final ShadercRequest request;
    private final Map<Directive, String> targets = new HashMap<>();
    private final List<ByteBuffer> borrowed = new ArrayList<>();
    private final Map<String, String> realNames = new HashMap<>();
    private final Map<String, Boolean> includedOnce = new HashMap<>();
    private long includedBytes;

    ShadercCall(long compiler, ShadercRequest request) {
        this.compiler = compiler;
        this.request = request;
    }

    Result run(boolean preprocessOnly) {
        request.targets()
                .forEach((include, name) -> targets.put(
                        new Directive(include.from(), include.written().replace('\\', '/')), name));
        long options = Shaderc.shaderc_compile_options_initialize();
        try (ShadercIncludeResolve resolve = ShadercIncludeResolve.create(
                        (user, written, type, from, depth) -> include(memUTF8(from), memUTF8(written), depth));
                ShadercIncludeResultRelease release = ShadercIncludeResultRelease.create(
                        (user, result) -> ShadercIncludeResult.create(result).free())) {
            Shaderc.shaderc_compile_options_set_include_callbacks(options, resolve, release, 0);
            configure(options);
            return compile(options, preprocessOnly);
        } finally {
            Shaderc.shaderc_compile_options_release(options);
            for (ByteBuffer buffer : borrowed) {
                memFree(buffer);
            }
        }
    }

    /** The code stays unoptimised: that is the work under test. */
    private void configure(long options) {
        Shaderc.shaderc_compile_options_set_target_env(
                options, Shaderc.shaderc_target_env_vulkan, request.vulkanVersion());
        Shaderc.shaderc_compile_options_set_generate_debug_info(options);
        Shaderc.shaderc_compile_options_set_auto_bind_uniforms(options, true);
        Shaderc.shaderc_compile_options_set_auto_map_locations(options, true);
        Shaderc.shaderc_compile_options_set_vulkan_rules_relaxed(options, request.dialect() == Dialect.OPENGL_GLSL);
        if (request.dialect().isHlsl()) {
            Shaderc.shaderc_compile_options_set_source_language(options, Shaderc.shaderc_source_language_hlsl);
        }
        for (int[] limit : LIMITS) {
            Shaderc.shaderc_compile_options_set_limit(options, limit[0], limit[1]);
        }
        for (Map.Entry<String, String> macro : request.macros().entrySet()) {
            Shaderc.shaderc_compile_options_add_macro_definition(
                    options, borrow(macro.getKey(), false), borrow(macro.getValue(), false));
        }
    }

    private Result compile(long options, boolean preprocessOnly) {
        ByteBuffer source = borrow(text(request.name()), false);
        ByteBuffer name = borrow(safeName(request.name()), true);
        ByteBuffer entryPoint = borrow(request.entryPoint(), true);
        int kind = kind(request.stage());
        long result = preprocessOnly
                ? Shaderc.shaderc_compile_into_preprocessed_text(compiler, source, kind, name, entryPoint, options)
                : Shaderc.shaderc_compile_into_spv(compiler, source, kind, name, entryPoint, options);
        try {
            if (Shaderc.shaderc_result_get_compilation_status(result) != Shaderc.shaderc_compilation_status_success) {
                return Result.failure(Objects.toString(Shaderc.shaderc_result_get_error_message(result), ""));
            }
            byte[] output = new byte[(int) Shaderc.shaderc_result_get_length(result)];
            memByteBuffer(Shaderc.nshaderc_result_get_bytes(result), output.length)
                    .get(output);
            return new Result(output, "");
        } finally {
            Shaderc.shaderc_result_release(result);
        }
    }

    private long include(String from, String written, long depth) {
        String name = targets.get(new Directive(realNames.getOrDefault(from, from), written));
        if (name == null) {
            return refusal("no such file in the repository");
        }
        String text = text(name);
        includedBytes += text.length() + 1024;
        if (depth > MAX_INCLUDE_DEPTH) {
            return refusal("includes are nested more than " + MAX_INCLUDE_DEPTH + " deep");
        }
        if (includedBytes > MAX_INCLUDED_BYTES) {
            return refusal("more than " + (MAX_INCLUDED_BYTES >> 20) + " MiB of text is included");
        }
        return includeResult(safeName(name), text);
    }

    /** glslang ignores {@code #pragma once}, so such a file is empty from its second time on. */
    private String text(String name) {
        String text = withSlashes(Objects.requireNonNull(request.texts().get(name)));
        Boolean once = includedOnce.get(name);
        if (once == null) {
            includedOnce.put(name, text.contains("once") && new SourceText(text).isIncludedOnce());
            return text;
        }
        return once ? "\n" : text;
    }

    /** glslang takes a backslash in an include's path for the start of an escape. */
    private static String withSlashes(String text) {
        return text.indexOf('\\') < 0
                ? text
                : INCLUDE_PATH
                        .matcher(text)
                        .replaceAll(include ->
                                Matcher.quoteReplacement(include.group().replace('\\', '/')));
    }

    /** To shaderc, a result without a name is a refusal, and its content is the reason. */
    private long refusal(String reason) {
        return includeResult("", reason);
    }

    private long includeResult(String name, String content) {
        // The name is also read as a C string.
        ByteBuffer terminated = borrow(name, true);
        return ShadercIncludeResult.calloc()
                .source_name(terminated.limit(terminated.limit() - 1))
                .content(borrow(content, false))
                .address();
    }

    /** shaderc pastes a file's name into {@code #line} directives, which a quote or a line break would end. */
    private String safeName(String name) {
        String safe = UNSAFE_IN_NAME
                .matcher(name)
                .replaceAll(match ->
                        "%" + HexFormat.of().toHexDigits((byte) match.group().charAt(0)));
        realNames.put(safe, name);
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
