import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes the benchmark's large inputs:
 *
 * <pre>
 * corpus FOLDER OUT SHADERS          a folder of that many distinct shaders
 * archive FILE.foz OUT COPIES        an archive with that many distinct copies of each pipeline
 * states FILE.foz OUT STATES         an archive with each graphics pipeline at that many viewport widths
 * sources - OUT PERMUTATIONS         a folder of GLSL files with a manifest that gives that many permutations
 * shader straight|loops|branches OUT UNITS   SPIR-V assembly of a compute shader of that many units
 * </pre>
 */
final class Inputs {
    static final int PERMUTATIONS_OF_A_FILE = 100;

    private static final int HEADER_WORDS = 5;
    private static final int GENERATOR_WORD = 2;
    private static final int OP_ENTRY_POINT = 15;
    private static final int OP_TYPE_FLOAT = 22;
    private static final int OP_CONSTANT = 43;

    public static void main(String[] args) throws IOException {
        Path out = Path.of(args[2]);
        int count = Integer.parseInt(args[3]);
        switch (args[0]) {
            case "corpus" -> corpus(Path.of(args[1]), out, count);
            case "archive" -> Archives.copy(Path.of(args[1]), out, count, false);
            case "states" -> Archives.copy(Path.of(args[1]), out, count, true);
            case "sources" -> sources(out, count);
            case "shader" -> Files.writeString(out, shader(args[1], count));
            default -> throw new IllegalArgumentException("no such input: " + args[0]);
        }
    }

    /**
     * Every copy gets a serial number in its header, so no two have the same bytes. Floats such as 0.1 also move by a
     * few last places, so the final code differs too; round ones stay, since optimisations depend on them.
     */
    static int[] distinct(int[] original, int copy, int serial) {
        int[] words = original.clone();
        words[GENERATOR_WORD] = (words[GENERATOR_WORD] & 0xffff0000) + serial;
        int float32 = -1;
        for (int at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
            int opcode = words[at] & 0xffff;
            if (opcode == OP_TYPE_FLOAT && words[at + 2] == 32) {
                float32 = words[at + 1];
            } else if (opcode == OP_CONSTANT && words[at + 1] == float32 && (words[at + 3] & 0xf00) != 0) {
                words[at + 3] ^= copy & 0xff;
            }
        }
        return words;
    }

    private static void corpus(Path source, Path out, int shaders) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(source)) {
            files = all.filter(file -> file.toString().endsWith(".spv"))
                    .sorted()
                    .toList();
        }
        for (int serial = 0, left = shaders; left > 0; serial++) {
            Path file = files.get(serial % files.size());
            int copy = serial / files.size();
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(LITTLE_ENDIAN);
            int[] words = new int[bytes.capacity() / 4];
            bytes.asIntBuffer().get(words);
            if (entryPoints(words) <= left) {
                left -= entryPoints(words);
                bytes.asIntBuffer().put(distinct(words, copy, serial));
                Path app = Files.createDirectories(out.resolve(file.getParent().getFileName() + "-" + copy));
                Files.write(app.resolve(file.getFileName()), bytes.array());
            }
        }
    }

    private static int entryPoints(int[] words) {
        int count = 0;
        for (int at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
            count += (words[at] & 0xffff) == OP_ENTRY_POINT ? 1 : 0;
        }
        return count;
    }

    /** Four sets of macros and 25 of constants, which is about the bundled corpus's share of each. */
    private static void sources(Path out, int permutations) throws IOException {
        for (int serial = 0; serial < permutations / PERMUTATIONS_OF_A_FILE; serial++) {
            Path app = Files.createDirectories(out.resolve("app" + serial / 25));
            Files.writeString(app.resolve(serial + ".frag"), BLUR.replace("SERIAL", Integer.toString(serial)));
        }
        Files.writeString(out.resolve("permutations.toml"), """
                [[shader]]
                file = "**/*.frag"
                defines = { FOG = [0, 1], GRAIN = [0, 1] }
                constants = { TAPS = [2, 3, 5, 8, 13], RINGS = [1, 2, 3, 4, 5] }
                """);
    }

    /** In a unit, # stands for its number. Each loads a value of its own and folds it into a running sum. */
    private static String shader(String shape, int units) {
        String step = """
                %p# = OpAccessChain %cell %buffer %zero %index#
                %x# = OpLoad %float %p#
                %s# = OpLoad %float %sum
                %m# = OpFMul %float %s# %x#
                %a# = OpFAdd %float %m# %x#
                OpStore %sum %a#
                """;
        String unit =
                switch (shape) {
                    case "straight" -> "%index# = OpIAdd %uint %id %c#\n" + step;
                    case "branches" -> """
                    %index# = OpIAdd %uint %id %c#
                    %v# = OpLoad %float %sum
                    %t# = OpFOrdLessThan %bool %v# %half
                    OpSelectionMerge %end# None
                    OpBranchConditional %t# %then# %end#
                    %then# = OpLabel
                    """ + step + """
                    OpStore %p# %a#
                    OpBranch %end#
                    %end# = OpLabel
                    """;
                    case "loops" -> """
                    OpStore %counter %zero
                    OpBranch %head#
                    %head# = OpLabel
                    %i# = OpLoad %uint %counter
                    %t# = OpULessThan %bool %i# LIMIT
                    OpLoopMerge %end# %next# None
                    OpBranchConditional %t# %body# %end#
                    %body# = OpLabel
                    %base# = OpIAdd %uint %id %c#
                    %index# = OpIAdd %uint %base# %i#
                    """ + step + """
                    OpBranch %next#
                    %next# = OpLabel
                    %j# = OpIAdd %uint %i# %one
                    OpStore %counter %j#
                    OpBranch %head#
                    %end# = OpLabel
                    """;
                    default -> throw new IllegalArgumentException("no such shape: " + shape);
                };
        StringBuilder constants = new StringBuilder();
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < units; i++) {
            constants.append("%c" + i + " = OpConstant %uint " + (8 + 4 * i) + "\n");
            // Every other loop has a count that can be unrolled.
            body.append(unit.replace("#", Integer.toString(i)).replace("LIMIT", i % 2 == 0 ? "%three" : "%id"));
        }
        return FRAME.replace("CONSTANTS\n", constants).replace("BODY\n", body);
    }

    private static final String BLUR = """
            #version 450
            layout(constant_id = 0) const int TAPS = 4;
            layout(constant_id = 1) const int RINGS = 2;
            layout(binding = 0) uniform sampler2D image;
            layout(binding = 1) uniform Frame { vec4 fog; vec2 texel; float time; } frame;
            layout(location = 0) in vec3 position;
            layout(location = 0) out vec4 colour;

            void main() {
                vec4 sum = vec4(0.0);
                float total = 0.0;
                for (int ring = 1; ring <= RINGS; ring++) {
                    for (int i = 0; i < TAPS; i++) {
                        float angle = 6.2832 * float(i) / float(TAPS) + SERIAL.5;
                        vec4 tap = texture(image, position.xy + vec2(cos(angle), sin(angle)) * frame.texel * ring);
                        float weight = exp(-abs(tap.w - position.z) * ring);
                        sum += tap * weight;
                        total += weight;
                    }
                }
                colour = sum / total;
            #if FOG
                colour.rgb = mix(frame.fog.rgb, colour.rgb, exp2(-position.z * frame.fog.a));
            #endif
            #if GRAIN
                colour.rgb += fract(sin(dot(position.xy, vec2(17.3, 41.9)) + frame.time) * 9371.7) * 0.02;
            #endif
            }
            """;

    private static final String FRAME = """
            OpCapability Shader
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %main "main" %invocation
            OpExecutionMode %main LocalSize 64 1 1
            OpDecorate %invocation BuiltIn LocalInvocationIndex
            OpDecorate %floats ArrayStride 4
            OpDecorate %block Block
            OpMemberDecorate %block 0 Offset 0
            OpDecorate %buffer DescriptorSet 0
            OpDecorate %buffer Binding 0
            %void = OpTypeVoid
            %signature = OpTypeFunction %void
            %bool = OpTypeBool
            %uint = OpTypeInt 32 0
            %float = OpTypeFloat 32
            %floats = OpTypeRuntimeArray %float
            %block = OpTypeStruct %floats
            %blockPointer = OpTypePointer StorageBuffer %block
            %cell = OpTypePointer StorageBuffer %float
            %input = OpTypePointer Input %uint
            %localFloat = OpTypePointer Function %float
            %localUint = OpTypePointer Function %uint
            %buffer = OpVariable %blockPointer StorageBuffer
            %invocation = OpVariable %input Input
            %zero = OpConstant %uint 0
            %one = OpConstant %uint 1
            %three = OpConstant %uint 3
            %half = OpConstant %float 0.5
            CONSTANTS
            %main = OpFunction %void None %signature
            %entry = OpLabel
            %sum = OpVariable %localFloat Function
            %counter = OpVariable %localUint Function
            %id = OpLoad %uint %invocation
            %own = OpAccessChain %cell %buffer %zero %id
            %first = OpLoad %float %own
            OpStore %sum %first
            BODY
            %result = OpLoad %float %sum
            OpStore %own %result
            OpReturn
            OpFunctionEnd
            """;
}
