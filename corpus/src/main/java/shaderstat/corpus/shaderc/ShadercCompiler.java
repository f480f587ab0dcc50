package shaderstat.corpus.shaderc;

import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.Version;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.process.ChildFailure;
import shaderstat.corpus.process.ChildPool;
import shaderstat.corpus.process.Limits;
import shaderstat.corpus.shaderc.ShadercRequest.Dialect;
import shaderstat.corpus.shaderc.ShadercRequest.Result;
import shaderstat.corpus.source.CompilerLog;
import shaderstat.corpus.source.Language;
import shaderstat.corpus.source.ShaderTest;
import shaderstat.corpus.source.SourceCompile;
import shaderstat.corpus.source.SourceCompiler;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.corpus.source.SourceProgram;
import shaderstat.corpus.source.SourceText;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** The bundled compiler. It is served the program's texts alone, so it reads nothing that a fingerprint lacks. */
public final class ShadercCompiler implements SourceCompiler {
    public static final String NAME = "shaderc";
    public static final ShadercCompiler INSTANCE = new ShadercCompiler();

    /** The oldest Vulkan with ray tracing and mesh shaders. */
    private static final int DEFAULT_MINOR = 2;

    private static final int NEWEST_MINOR = 4;

    /** What glslang says of an include whose path is a macro. */
    private static final String MACRO_INCLUDE = "must be followed by a header name";

    private static final Set<Stage> HLSL_STAGES =
            EnumSet.of(Stage.VS, Stage.TCS, Stage.TES, Stage.GS, Stage.FS, Stage.CS);

    /** Apart, so that a cached run makes no pool and compiles no pattern. */
    private static final class OnDemand {
        static final Pattern NEEDS_OPENGL =
                Pattern.compile("non-opaque uniforms outside a block|'gl_(?:Vertex|Instance)ID'|atomic counter types");
        static final Pattern NEEDS_NEWER_TARGET = Pattern.compile("not supported for current targeted SPIR-V version");
        static final Pattern NEEDS_16_BITS = Pattern.compile("\\b(?:float|u?int)16_t");
        static final Pattern OPENGL_ONLY =
                Pattern.compile("'gl_(?:Front|Back|TexCoord|Fog|ClipVertex)\\w*'|'subroutine'"
                        + "|not allowed when (?:using GLSL for Vulkan|generating SPIR-V)|bindless");
        static final Pattern UNKNOWN_EXTENSION = Pattern.compile("extension not supported: (\\w+)");

        /** What shader model 6 and HLSL 2021 have, and glslang lacks. */
        static final Pattern BEYOND_GLSLANG = Pattern.compile("\\b(?:template\\s*<|enum\\s|operator\\s*[^\\w\\s]"
                + "|(?:select|and|or|sizeof|WaveSize|dot2add|dot4add_\\w+|(?:un)?pack_[us]8\\w*)\\s*\\(|(?:Load|Store)\\s*<"
                + "|(?:Resource|Sampler)DescriptorHeap|RayQuery|RayDesc|RaytracingAccelerationStructure|u?int(?:32|64)_t"
                + "|SV_(?:Barycentrics|ShadingRate)|Wave(?:Match|MultiPrefix)|Quad(?:Any|All)|IsHelperLane"
                + "|vk::(?:RawBuffer|BufferPointer|ext_|image_format|combinedImageSampler|SubpassInput)|CheckAccessFullyMapped"
                + "|__VA_ARGS__|RasterizerOrdered|FeedbackTexture|NonUniformResourceIndex)");

        static final ChildPool<ShadercRequest, Result> POOL =
                new ChildPool<>(NAME, ShadercMain.class, new ShadercProtocol(), Map.of(), new Limits(60, 1024));

        static {
            // The JVM would wait 300 ms for the threads that watch living children.
            Runtime.getRuntime().addShutdownHook(new Thread(POOL::close));
        }
    }

    /** Each release of LWJGL carries one build of shaderc, which has no version call of its own. */
    private final Fingerprint fingerprint =
            new Hasher().put(Version.getVersion()).finish();

    private ShadercCompiler() {}

    @Override
    public String description() {
        return NAME + " of LWJGL " + Version.getVersion();
    }

    @Override
    public Fingerprint fingerprint() {
        return fingerprint;
    }

    @Override
    public boolean isPredictable(SourceProgram program) {
        return true;
    }

    @Override
    public SpirvModule compile(SourceCompile compilation) {
        return compile(compilation, false);
    }

    @Override
    public boolean needsLegalising(SourceProgram program) {
        return program.language() == Language.HLSL;
    }

    @Override
    public SpirvModule compileLegal(SourceCompile compilation) {
        return compile(compilation, true);
    }

    private static SpirvModule compile(SourceCompile compilation, boolean forDriver) {
        SourceProgram program = compilation.program();
        Map<String, String> texts = program.texts();
        if (program.isShaderTest()) {
            texts.computeIfPresent(program.name(), (name, text) -> new ShaderTest(text).source(compilation.stage()));
        }
        ShadercRequest request = request(compilation, forDriver, texts);
        Result result = ask(request);
        while (!result.succeeded()) {
            String log = result.log();
            ShadercRequest failed = request;
            request = retry(failed, log, program).orElseThrow(() -> failure(failed, log));
            result = ask(request);
        }
        return SpirvModule.of(result.output());
    }

    private static ShadercRequest request(SourceCompile compilation, boolean forDriver, Map<String, String> texts) {
        SourceProgram program = compilation.program();
        StringBuilder forced = new StringBuilder();
        for (String name : program.options().forcedIncludes()) {
            forced.append("#include \"" + SourceProgram.FORCED + name + "\"\n");
        }
        Dialect dialect =
                switch (program.language()) {
                    case GLSL ->
                        GlslVersion.adapt(texts, compilation.stage(), forced.toString(), program.isShaderTest());
                    case HLSL -> {
                        requireHlslStage(compilation);
                        texts.computeIfPresent(program.name(), (name, text) -> forced + "#line 1\n" + text);
                        yield Dialect.HLSL;
                    }
                    case SLANG -> throw needs("slang", "the bundled compiler does not read Slang");
                    case WGSL -> throw needs("naga", "the bundled compiler does not read WGSL");
                    case UNKNOWN -> throw ShaderException.unsupported("its language is unknown; set `language` for it");
                };
        int minor = SourceOptions.TARGETS.indexOf(program.options().target());
        return new ShadercRequest(
                forDriver,
                dialect,
                minor < 0 ? DEFAULT_MINOR : minor,
                compilation.stage(),
                compilation.entryPoint(),
                compilation.macros(),
                texts,
                program.targets());
    }

    private static void requireHlslStage(SourceCompile compilation) {
        Stage stage = compilation.stage();
        if (HLSL_STAGES.contains(stage)) {
            return;
        }
        if (!RaySource.takes(stage)) {
            throw needs("dxc", "the bundled compiler lacks HLSL's mesh, amplification and intersection stages");
        }
        int minor =
                SourceOptions.TARGETS.indexOf(compilation.program().options().target());
        if (minor >= 0 && minor < DEFAULT_MINOR) {
            throw needs("dxc", "the bundled compiler traces rays only from the target vulkan1.2 on");
        }
    }

    /** A source does not say which API or options it was written for, but its errors do. */
    private static Optional<ShadercRequest> retry(ShadercRequest failed, String log, SourceProgram program) {
        int minor = failed.vulkanMinor();
        if (failed.dialect() == Dialect.VULKAN_GLSL
                && OnDemand.NEEDS_OPENGL.matcher(log).find()) {
            return Optional.of(failed.with(Dialect.OPENGL_GLSL, minor));
        }
        if (failed.dialect() == Dialect.HLSL && mentions(failed.texts(), OnDemand.NEEDS_16_BITS)) {
            return Optional.of(failed.with(Dialect.HLSL_16_BIT, minor));
        }
        return program.options().target().isEmpty()
                        && minor < NEWEST_MINOR
                        && OnDemand.NEEDS_NEWER_TARGET.matcher(log).find()
                ? Optional.of(failed.with(failed.dialect(), minor + 1))
                : Optional.empty();
    }

    private static ShaderException failure(ShadercRequest request, String log) {
        String error = CompilerLog.firstError(log)
                .orElse(request.name() + ": no code came of the entry point " + request.entryPoint());
        if (error.contains("'#include'") && !error.contains(MACRO_INCLUDE)) {
            return ShaderException.invalid(error);
        }
        Matcher extension = OnDemand.UNKNOWN_EXTENSION.matcher(log);
        if (extension.find()) {
            return ShaderException.unsupported(error + "; shaderc lacks " + extension.group(1)
                    + ", so give the file to a newer glslc with [[compiler]]");
        }
        if (!request.dialect().isHlsl() && OnDemand.OPENGL_ONLY.matcher(error).find()) {
            return ShaderException.unsupported(error + "; only OpenGL has this, so use --backend opengl");
        }
        if (request.dialect().isHlsl()) {
            if (mentions(request.texts(), OnDemand.BEYOND_GLSLANG)
                    || RaySource.takes(request.stage())
                    || error.contains("unimplemented")
                    || error.contains("'__BI_")
                    || error.contains(MACRO_INCLUDE)) {
                return needs("dxc", error + "; this HLSL is beyond the bundled compiler");
            }
        }
        return ShaderException.invalid(error);
    }

    private static ShaderException needs(String compiler, String what) {
        return ShaderException.unsupported(what + ", so add [[compiler]] with use = \"" + compiler + "\"");
    }

    private static boolean mentions(Map<String, String> texts, Pattern words) {
        return texts.values().stream()
                .anyMatch(text -> words.matcher(new SourceText(text).code()).find());
    }

    private static Result ask(ShadercRequest request) {
        try {
            return OnDemand.POOL.ask(request, greeting -> {});
        } catch (ChildFailure failure) {
            throw CompilerLog.of(request.name(), failure);
        }
    }
}
