package shaderstat.corpus.compiler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import shaderstat.corpus.source.Language;
import shaderstat.corpus.source.RegisterClass;
import shaderstat.corpus.source.SourceCompile;
import shaderstat.corpus.source.StageNames;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** The compilers whose options we know, and the user's own command. */
public enum Tool {
    DXC("dxc", Language.HLSL, "dxcompiler") {
        @Override
        List<String> arguments(CommandInputs call) {
            SourceCompile compilation = call.compilation();
            List<String> arguments = new ArrayList<>(List.of("-spirv"));
            String profile = PROFILES.getOrDefault(compilation.stage(), "lib");
            unlessGiven(call, arguments, List.of("-T", profile + "_6_6"), "-T");
            if (!profile.equals("lib")) {
                unlessGiven(call, arguments, List.of("-E", compilation.entryPoint()), "-E");
            }
            unlessGiven(call, arguments, List.of("-O0"), "-O");
            unlessGiven(call, arguments, List.of("-fspv-debug=line"), "-fspv-debug");
            // DXC has no name for Vulkan 1.4, whose SPIR-V is that of 1.3.
            String target = call.target("vulkan1.3").replace("1.4", "1.3");
            unlessGiven(call, arguments, List.of("-fspv-target-env=" + target), "-fspv-target-env");
            addCommon(call, arguments);
            Collections.addAll(arguments, "-Fo", call.output(), call.input());
            return arguments;
        }
    },

    SLANG("slangc", Language.SLANG, "slang") {
        @Override
        List<String> arguments(CommandInputs call) {
            SourceCompile compilation = call.compilation();
            List<String> arguments = new ArrayList<>(List.of("-target", "spirv", "-fvk-use-entrypoint-name"));
            unlessGiven(call, arguments, List.of("-O0"), "-O");
            unlessGiven(call, arguments, List.of("-g1"), "-g");
            String profile = SPIRV_PROFILES.get(call.target(""));
            if (profile != null) {
                unlessGiven(call, arguments, List.of("-profile", profile), "-profile");
            }
            addCommon(call, arguments);
            Language language = compilation.program().language();
            Collections.addAll(arguments, "-lang", language.label(), call.input(), "-entry", compilation.entryPoint());
            Collections.addAll(arguments, "-stage", StageNames.inHlsl(compilation.stage()), "-o", call.output());
            return arguments;
        }
    },

    NAGA("naga", Language.WGSL, "") {
        @Override
        List<String> arguments(CommandInputs call) {
            if (!call.compilation().macros().isEmpty()) {
                throw ShaderException.invalid("it is given defines, but WGSL has no preprocessor");
            }
            List<String> arguments = new ArrayList<>(List.of("-g"));
            arguments.addAll(call.own());
            Collections.addAll(arguments, call.input(), call.output());
            return arguments;
        }
    },

    /** Macros and include folders for which the command has no place go at its end, so that none is lost. */
    COMMAND("", Language.UNKNOWN, "") {
        @Override
        List<String> arguments(CommandInputs call) {
            SourceCompile compilation = call.compilation();
            Map<String, String> values = Map.of(
                    "input", call.input(),
                    "output", call.output(),
                    "entry", compilation.entryPoint(),
                    "stage", StageNames.extension(compilation.stage()),
                    "profile", PROFILES.getOrDefault(compilation.stage(), "lib"),
                    "target", call.target("vulkan1.2"));
            List<String> words = new ArrayList<>(call.own());
            for (String list : List.of("{defines}", "{includes}")) {
                if (!words.contains(list)) {
                    words.add(list);
                }
            }
            List<String> arguments = new ArrayList<>();
            for (String word : words) {
                switch (word) {
                    case "{defines}" -> arguments.addAll(call.defineOptions());
                    case "{includes}" -> {
                        arguments.addAll(call.includeOptions());
                        arguments.addAll(call.own().contains(word) ? List.of("-I" + call.root()) : List.of());
                    }
                    default -> arguments.add(CompilerRule.fill(word, values));
                }
            }
            return arguments;
        }
    };

    /** Direct3D's names for the stages. The ray-tracing ones are compiled as libraries. */
    private static final Map<Stage, String> PROFILES = Map.of(
            Stage.VS,
            "vs",
            Stage.TCS,
            "hs",
            Stage.TES,
            "ds",
            Stage.GS,
            "gs",
            Stage.FS,
            "ps",
            Stage.CS,
            "cs",
            Stage.TASK,
            "as",
            Stage.MESH,
            "ms");

    private static final Map<String, String> SPIRV_PROFILES = Map.of(
            "vulkan1.0", "spirv_1_0",
            "vulkan1.1", "spirv_1_3",
            "vulkan1.2", "spirv_1_5",
            "vulkan1.3", "spirv_1_6",
            "vulkan1.4", "spirv_1_6");

    private final String program;
    private final Language language;
    private final String library;

    Tool(String program, Language language, String library) {
        this.program = program;
        this.language = language;
        this.library = library;
    }

    /** As {@code use} names it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name of its executable. */
    public String program() {
        return program;
    }

    public Language language() {
        return language;
    }

    /** How the names of the shared libraries that do its work start; empty if it has none. */
    String library() {
        return library;
    }

    /** All that follows the executable. */
    abstract List<String> arguments(CommandInputs call);

    private static void unlessGiven(CommandInputs call, List<String> arguments, List<String> ours, String option) {
        if (!call.has(option)) {
            arguments.addAll(ours);
        }
    }

    private static void addCommon(CommandInputs call, List<String> arguments) {
        if (!call.has("-fvk-b-shift", "-fvk-t-shift", "-fvk-u-shift", "-fvk-s-shift", "-fvk-bind-register")) {
            for (RegisterClass kind : RegisterClass.values()) {
                String option = "-fvk-" + kind.name().toLowerCase(Locale.ROOT) + "-shift";
                Collections.addAll(arguments, option, String.valueOf(kind.firstBinding()), "all");
            }
        }
        String profile = PROFILES.getOrDefault(call.compilation().stage(), "lib");
        call.own().forEach(word -> arguments.add(CompilerRule.fill(word, Map.of("profile", profile))));
        arguments.addAll(call.defineOptions());
        arguments.addAll(call.includeOptions());
        arguments.add("-I" + call.root());
    }
}
