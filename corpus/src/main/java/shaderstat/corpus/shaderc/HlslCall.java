package shaderstat.corpus.shaderc;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.shaderc.GLSLang;
import org.lwjgl.util.shaderc.GLSLangInput;
import org.lwjgl.util.shaderc.GLSLangResourceLimits;
import org.lwjgl.util.shaderc.GLSLangSPVOptions;
import org.lwjgl.util.shaderc.SPV;
import org.lwjgl.util.shaderc.SPVBinary;
import org.lwjgl.util.shaderc.SPVOptimizer;
import shaderstat.corpus.shaderc.ShadercRequest.Dialect;
import shaderstat.corpus.shaderc.ShadercRequest.Result;
import shaderstat.corpus.source.RegisterClass;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/**
 * Compiles preprocessed HLSL through glslang's own interface. shaderc would always run spirv-opt's legalisation, which
 * unrolls loops before our passes see them and refuses some valid code.
 */
final class HlslCall {
    private static final Pattern REGISTER = Pattern.compile("(\\bregister\\s*\\(\\s*)([stuSTU])(\\d{1,6})\\b");

    /** As in {@code 0.xxx}, where glslang would take the dot for a part of the number. */
    private static final Pattern SWIZZLED_LITERAL = Pattern.compile("(?<![\\w.\"/])(\\d+)\\. ?(x{1,4}|r{1,4})\\b");

    /** Its braces nest two deep, for the passes. */
    private static final Pattern TECHNIQUE = Pattern.compile(
            "\\btechnique(?:1[01])?\\b\\s*+\\w*+\\s*+(?:<[^<>{}]*+>\\s*+)?\\{(?:[^{}]++|\\{[^{}]*+})*+}");

    /** glslang would drop these with a warning, and compile another shader than the one that was meant. */
    private static final Pattern IGNORED_ATTRIBUTE = Pattern.compile("\\bvk ?:: ?(?:shader_record|ext_)\\w+");

    /** The newest SPIR-V that each minor version of Vulkan takes, as a minor version. */
    private static final int[] SPIRV_MINOR = {0, 3, 5, 6, 6};

    private HlslCall() {}

    static Result run(ShadercRequest request, String preprocessed) {
        String code = separateRegisterClasses(
                SWIZZLED_LITERAL.matcher(withoutTechniques(preprocessed)).replaceAll("($1).$2"));
        boolean isRay = RaySource.takes(request.stage());
        Matcher ignored = IGNORED_ATTRIBUTE.matcher(code);
        if (ignored.find()) {
            return unimplemented(request, ignored.group().replace(" ", ""));
        }
        if (isRay && code.contains(RaySource.SCENE_TYPE)) {
            return unimplemented(request, RaySource.SCENE_TYPE);
        }
        ByteBuffer text = MemoryUtil.memUTF8("#line 1 \"" + request.name().replaceAll("[\"\\\\\\p{Cntrl}]", "_")
                + "\"\n"
                + (isRay ? RaySource.asCompute(code, request.stage(), request.entryPoint()) : code));
        try (MemoryStack stack = MemoryStack.stackPush()) {
            GLSLangInput input = input(request, stack).code(text);
            long shader = GLSLang.glslang_shader_create(input);
            long program = GLSLang.glslang_program_create();
            try {
                GLSLang.glslang_shader_set_entry_point(shader, isRay ? RaySource.ENTRY_POINT : request.entryPoint());
                GLSLang.glslang_shader_set_options(
                        shader, GLSLang.GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLang.GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
                GLSLang.glslang_shader_set_preprocessed_code(shader, text);
                if (!GLSLang.glslang_shader_parse(shader, input)) {
                    return Result.failure(Objects.toString(GLSLang.glslang_shader_get_info_log(shader)));
                }
                GLSLang.glslang_program_add_shader(program, shader);
                boolean linked = GLSLang.glslang_program_link(program, 0) && GLSLang.glslang_program_map_io(program);
                String log = Objects.toString(GLSLang.glslang_program_get_info_log(program));
                // An entry point that does not exist draws only a warning.
                return linked && !log.contains("Entry point not found")
                        ? generate(request, program, stack)
                        : Result.failure(log);
            } finally {
                GLSLang.glslang_program_delete(program);
                GLSLang.glslang_shader_delete(shader);
            }
        } finally {
            MemoryUtil.memFree(text);
        }
    }

    private static Result unimplemented(ShadercRequest request, String what) {
        return Result.failure(request.name() + ": error: " + what + " is unimplemented");
    }

    /** An effect's techniques only choose among its functions. DXC passes over them, and glslang does not. */
    private static String withoutTechniques(String code) {
        return TECHNIQUE.matcher(code).replaceAll(technique -> technique.group().replaceAll("[^\\n]+", ""));
    }

    private static String separateRegisterClasses(String code) {
        return REGISTER.matcher(code).replaceAll(register -> {
            int shift = RegisterClass.valueOf(register.group(2).toUpperCase(Locale.ROOT))
                    .firstBinding();
            return "$1$2" + (Integer.parseInt(register.group(3)) + shift);
        });
    }

    private static GLSLangInput input(ShadercRequest request, MemoryStack stack) {
        return GLSLangInput.calloc(stack)
                .language(GLSLang.GLSLANG_SOURCE_HLSL)
                .stage(stage(request.stage()))
                .client(GLSLang.GLSLANG_CLIENT_VULKAN)
                .client_version(request.vulkanVersion())
                .target_language(GLSLang.GLSLANG_TARGET_SPV)
                .target_language_version(1 << 16 | SPIRV_MINOR[request.vulkanMinor()] << 8)
                .default_version(100)
                .default_profile(GLSLang.GLSLANG_NO_PROFILE)
                .resource(Objects.requireNonNull(GLSLangResourceLimits.glslang_default_resource()))
                .messages(GLSLang.GLSLANG_MSG_READ_HLSL_BIT
                        | GLSLang.GLSLANG_MSG_SPV_RULES_BIT
                        | GLSLang.GLSLANG_MSG_VULKAN_RULES_BIT
                        | GLSLang.GLSLANG_MSG_HLSL_OFFSETS_BIT
                        | GLSLang.GLSLANG_MSG_DEBUG_INFO_BIT
                        | (request.dialect() == Dialect.HLSL_16_BIT
                                ? GLSLang.GLSLANG_MSG_HLSL_ENABLE_16BIT_TYPES_BIT
                                : 0));
    }

    private static Result generate(ShadercRequest request, long program, MemoryStack stack) {
        int stage = stage(request.stage());
        GLSLang.glslang_program_set_source_file(program, stage, request.name());
        GLSLang.glslang_program_SPIRV_generate_with_options(
                program,
                stage,
                GLSLangSPVOptions.calloc(stack).generate_debug_info(true).disable_optimizer(true));
        int[] code = copyOf(Objects.requireNonNull(GLSLang.glslang_program_SPIRV_get_ptr(program)));
        if (RaySource.takes(request.stage())) {
            code = RayModule.of(code, request.stage(), request.entryPoint());
        }
        return request.forDriver() ? legalise(code, stack) : new Result(SpirvModule.toBytes(code), "");
    }

    private static Result legalise(int[] code, MemoryStack stack) {
        IntBuffer words = MemoryUtil.memAllocInt(code.length).put(code).flip();
        long optimizer = SPVOptimizer.spvOptimizerCreate(SPV.SPV_ENV_UNIVERSAL_1_6);
        long options = SPV.spvOptimizerOptionsCreate();
        try {
            SPV.spvOptimizerOptionsSetRunValidator(options, false);
            SPVOptimizer.spvOptimizerRegisterLegalizationPasses(optimizer);
            PointerBuffer output = stack.callocPointer(1);
            if (SPVOptimizer.spvOptimizerRun(optimizer, words, output, options) != 0) {
                return Result.failure("error: spirv-opt cannot make it legal for a driver");
            }
            SPVBinary legal = SPVBinary.create(output.get(0));
            Result result = new Result(SpirvModule.toBytes(copyOf(legal.code())), "");
            SPV.spvBinaryDestroy(legal);
            return result;
        } finally {
            MemoryUtil.memFree(words);
            SPV.spvOptimizerOptionsDestroy(options);
            SPVOptimizer.spvOptimizerDestroy(optimizer);
        }
    }

    private static int[] copyOf(IntBuffer words) {
        int[] copy = new int[words.remaining()];
        words.get(copy);
        return copy;
    }

    private static int stage(Stage stage) {
        return switch (stage) {
            case VS -> GLSLang.GLSLANG_STAGE_VERTEX;
            case TCS -> GLSLang.GLSLANG_STAGE_TESSCONTROL;
            case TES -> GLSLang.GLSLANG_STAGE_TESSEVALUATION;
            case GS -> GLSLang.GLSLANG_STAGE_GEOMETRY;
            case FS -> GLSLang.GLSLANG_STAGE_FRAGMENT;
            case CS, RGEN, RCHIT, RAHIT, RMISS, RCALL -> GLSLang.GLSLANG_STAGE_COMPUTE;
            default -> throw new IllegalArgumentException("glslang's HLSL has no stage " + stage.label());
        };
    }
}
