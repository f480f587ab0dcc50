package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A model of an engine's repository, which tests change and then write out. Names are from the repository's top. */
final class RandomProject {
    /** Where a shader's costly function is. */
    enum Home {
        OWN_FILE,
        HEADER_BESIDE,
        HEADER_OUTSIDE,
        HEADER_IN_SUBMODULE,
        HEADER_THROUGH_LINK
    }

    /** What it takes for the function to be called. */
    enum Guard {
        NONE,
        DEFINE,
        DEFINE_OF_NO_PERMUTATION,
        CONSTANT,
        TWO_CONSTANTS,
        INTEGER_CONSTANT
    }

    static final class Shader {
        final int id;
        boolean hlsl;
        Home home = Home.OWN_FILE;
        Guard guard = Guard.NONE;
        String folder;
        String name;
        int size;
        int taps;
        boolean generatedHeader;
        boolean broken;
        boolean newDefine;
        boolean secondEntry;
        boolean commented;
        boolean respaced;
        boolean linkRepointed;

        Shader(int id) {
            this.id = id;
        }

        String file() {
            return folder + "/" + name + (hlsl ? ".hlsl" : ".frag");
        }
    }

    static final String LINK = "-> ";
    static final String SUBMODULE = "vendor";

    final List<Shader> shaders = new ArrayList<>();
    int unreadSize = 2;
    boolean unreadCommented;
    int hostEdits;

    private final Random random;
    private int nextId;

    RandomProject(Random random) {
        this.random = random;
    }

    Shader addShader() {
        Shader shader = new Shader(nextId++);
        shader.hlsl = random.nextInt(4) == 0;
        shader.home = pick(List.of(Home.values()));
        shader.guard =
                random.nextBoolean() ? Guard.NONE : pick(List.of(Guard.values()).subList(0, shader.hlsl ? 3 : 6));
        shader.folder = pick(List.of("post", "post/blur", "world", "my effects"));
        shader.name = "s" + shader.id;
        shader.size = 4 + random.nextInt(3);
        shader.taps = shader.guard == Guard.NONE && random.nextBoolean() ? 2 : 0;
        shader.generatedHeader = random.nextInt(4) == 0;
        shaders.add(shader);
        return shader;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The text of each file, or {@link #LINK} and its target. */
    Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        files.put("README.md", "Edited " + hostEdits + " times.\n");
        files.put("shaders/post/host.h", "int version() { return " + hostEdits + "; }\n");
        files.put("shaders/keep/keep.frag", Repo.frag(1));
        files.put(SUBMODULE + "/LICENCE", "Free.\n");
        files.put("build/scale.gen.h", "#define SCALE 2.0\n");
        files.put(
                "shaders/world/water.metal",
                (unreadCommented ? "// Water.\n" : "") + "fragment float4 water() { return " + unreadSize + "; }\n");
        StringBuilder manifest = new StringBuilder();
        for (Shader shader : shaders) {
            files.put("shaders/" + shader.file(), styled(shader, source(shader, files)));
            List<String> defines = new ArrayList<>();
            if (shader.guard == Guard.DEFINE) {
                defines.add("ON = [false, true]");
            }
            if (shader.taps > 0) {
                defines.add("TAPS = " + shader.taps);
            }
            if (shader.newDefine) {
                defines.add("QUALITY = [1, 2]");
            }
            if (!defines.isEmpty()) {
                manifest.append("[[shader]]\nfile = '%s'\ndefines = { %s }\n"
                        .formatted(shader.file(), String.join(", ", defines)));
            }
        }
        files.put("shaders/permutations.toml", manifest.toString());
        return files;
    }

    /** Its names are its own, as those of unrelated shaders are. */
    private static String source(Shader shader, Map<String, String> files) {
        String top = "../".repeat(shader.folder.split("/", -1).length + 1);
        String text = (shader.generatedHeader ? "#include \"" + top + "build/scale.gen.h\"\n" : "#define SCALE 2.0\n")
                + function(shader, files, top)
                + (shader.hlsl
                        ? ""
                        : """
                    layout(constant_id = 0) const bool LATE$ = false;
                    layout(constant_id = 1) const bool TASK$ = false;
                    layout(constant_id = 2) const int MODE$ = 0;
                    """.lines()
                                .limit(shader.guard.compareTo(Guard.CONSTANT) < 0 ? 0 : 3)
                                .collect(Collectors.joining("\n", "", "\n")));
        String call =
                switch (shader.guard) {
                    case CONSTANT -> "if (LATE$) ";
                    case TWO_CONSTANTS -> "if (LATE$ && TASK$) ";
                    case INTEGER_CONSTANT -> "if (MODE$ == 3) ";
                    default -> shader.taps > 0 ? "for (int i$ = 0; i$ < TAPS; i$++) " : "";
                };
        String body = "vec4 a$ = v$ * SCALE;\na$ += v$.yzwx;\n" + guarded(shader, call + "a$ = work$(a$);\n")
                + (shader.broken ? "a$ = undeclared;\n" : "");
        if (shader.hlsl) {
            text += "vec4 PSMain(vec4 v$ : TEXCOORD0) : SV_Target {\n" + body + "return a$; }\n"
                    + (shader.secondEntry ? "vec4 VSMain(vec4 p$ : POSITION) : SV_Position { return p$; }\n" : "");
        } else {
            text = "#version 450\n" + text + "layout(location = 0) in vec4 v$;\nlayout(location = 0) out vec4 o$;\n"
                    + "void main() { " + body + "o$ = a$; }\n";
        }
        return text;
    }

    private static String guarded(Shader shader, String code) {
        boolean byDefine = shader.guard == Guard.DEFINE || shader.guard == Guard.DEFINE_OF_NO_PERMUTATION;
        return byDefine ? "#ifdef ON\n" + code + "#endif\n" : code;
    }

    private static String function(Shader shader, Map<String, String> files, String top) {
        String steps = IntStream.range(0, shader.size)
                .mapToObj(i -> "x$ = sin(x$ * " + i + ".5) + x$;\n")
                .collect(Collectors.joining());
        String function = guarded(shader, "vec4 work$(vec4 x$) {\n" + steps + "return x$; }\n");
        String header = "work" + shader.id + ".h";
        String path =
                switch (shader.home) {
                    case OWN_FILE -> "";
                    case HEADER_BESIDE, HEADER_THROUGH_LINK -> "shaders/" + shader.folder + "/" + header;
                    case HEADER_OUTSIDE -> "src/common/" + header;
                    case HEADER_IN_SUBMODULE -> SUBMODULE + "/" + header;
                };
        if (path.isEmpty()) {
            return function;
        }
        if (shader.home == Home.HEADER_THROUGH_LINK) {
            String target = "library/" + (shader.linkRepointed ? "new" : "old") + shader.id + ".inc";
            files.put(path, LINK + top + target);
            files.put(target, styled(shader, function));
        } else {
            files.put(path, styled(shader, function));
        }
        return "#include \"" + (path.startsWith("shaders/") ? header : top + path) + "\"\n";
    }

    private static String styled(Shader shader, String text) {
        String styled = text.replace("$", "_" + shader.id).replace("vec4", shader.hlsl ? "float4" : "vec4");
        styled = shader.commented ? styled.replace(";\n", "; // Why.\n/* And\n more. */\n") : styled;
        return shader.respaced ? styled.replace(" = ", "=").replace("\n", "\r\n") : styled;
    }
}
