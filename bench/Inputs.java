import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Makes the benchmark's large inputs. Benchmark.java runs it:
 *
 * <pre>
 * corpus FOLDER OUT SHADERS          a folder of that many distinct shaders
 * archive FILE.foz OUT COPIES        an archive with that many distinct copies of each pipeline
 * shader straight|loops|branches OUT UNITS   SPIR-V assembly of a compute shader of that many units
 * </pre>
 */
final class Inputs {
    private static final int HEADER_WORDS = 5;
    private static final int GENERATOR_WORD = 2;
    private static final int OP_ENTRY_POINT = 15;
    private static final int OP_TYPE_FLOAT = 22;
    private static final int OP_CONSTANT = 43;

    private static final int ARCHIVE_HEADER = 16;
    private static final int MODULE = 4;
    private static final int DEFLATE = 2;
    /** Modules, the three kinds of pipeline, and the links that name them. Layouts and render passes stay shared. */
    private static final Set<Integer> COPIED_TAGS = Set.of(MODULE, 6, 7, 8, 9);

    private record Entry(int tag, long hash, byte[] payload) {}

    public static void main(String[] args) throws IOException {
        Path out = Path.of(args[2]);
        int count = Integer.parseInt(args[3]);
        switch (args[0]) {
            case "corpus" -> corpus(Path.of(args[1]), out, count);
            case "archive" -> archive(Path.of(args[1]), out, count);
            case "shader" -> Files.writeString(out, shader(args[1], count));
            default -> throw new IllegalArgumentException("no such input: " + args[0]);
        }
    }

    /**
     * Every copy gets a serial number in its header, so no two have the same bytes. Floats such as 0.1 also move by a
     * few last places, so the final code differs too; round ones stay, since optimisations depend on them.
     */
    private static int[] distinct(int[] original, int copy, int serial) {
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
            files = all.filter(file -> file.toString().endsWith(".spv")).sorted().toList();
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

    private static void archive(Path source, Path out, int copies) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(source)).order(LITTLE_ENDIAN);
        List<Entry> entries = new ArrayList<>();
        Set<Long> renamed = new HashSet<>();
        for (in.position(ARCHIVE_HEADER); in.hasRemaining(); ) {
            Entry entry = readEntry(in);
            entries.add(entry);
            if (COPIED_TAGS.contains(entry.tag())) {
                renamed.add(entry.hash());
            }
        }
        try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(out))) {
            file.write(in.array(), 0, ARCHIVE_HEADER);
            for (int copy = 0; copy < copies; copy++) {
                for (Entry entry : entries) {
                    if (copy == 0 || COPIED_TAGS.contains(entry.tag())) {
                        writeEntry(file, copyOf(entry, copy, renamed));
                    }
                }
            }
        }
    }

    private static Entry copyOf(Entry entry, int copy, Set<Long> renamed) {
        long shift = copy * 0x9E3779B97F4A7C15L;
        String[] parts = new String(entry.payload(), ISO_8859_1).split("\0", 2);
        Matcher hashes = Pattern.compile("(?<=\")[0-9a-f]{16}(?=\")").matcher(parts[0]);
        String text = hashes.replaceAll(match -> {
            long hash = HexFormat.fromHexDigitsToLong(match.group());
            return HexFormat.of().toHexDigits(renamed.contains(hash) ? hash + shift : hash);
        });
        if (entry.tag() == MODULE) {
            String code = toVarints(distinct(fromVarints(parts[1]), copy, copy));
            text = text.replaceFirst("\"varintSize\":\\d+", "\"varintSize\":" + code.length()) + "\0" + code;
        }
        return new Entry(entry.tag(), entry.hash() + shift, text.getBytes(ISO_8859_1));
    }

    private static Entry readEntry(ByteBuffer in) throws IOException {
        String name = new String(in.array(), in.position(), 40, ISO_8859_1);
        byte[] stored = new byte[in.getInt(in.position() + 40)];
        boolean deflated = in.getInt(in.position() + 44) == DEFLATE;
        in.position(in.position() + 56).get(stored);
        byte[] payload = deflated ? new InflaterInputStream(new ByteArrayInputStream(stored)).readAllBytes() : stored;
        return new Entry(HexFormat.fromHexDigits(name, 16, 24), HexFormat.fromHexDigitsToLong(name, 24, 40), payload);
    }

    private static void writeEntry(OutputStream file, Entry entry) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream deflater = new DeflaterOutputStream(stored)) {
            deflater.write(entry.payload());
        }
        CRC32 crc = new CRC32();
        crc.update(stored.toByteArray());
        file.write("%024x%016x".formatted(entry.tag(), entry.hash()).getBytes(ISO_8859_1));
        ByteBuffer head = ByteBuffer.allocate(16).order(LITTLE_ENDIAN);
        head.putInt(stored.size()).putInt(DEFLATE).putInt((int) crc.getValue()).putInt(entry.payload().length);
        file.write(head.array());
        stored.writeTo(file);
    }

    private static int[] fromVarints(String bytes) {
        int[] words = new int[(int) bytes.chars().filter(part -> part < 0x80).count()];
        for (int at = 0, word = 0, shift = 0; at < bytes.length(); at++) {
            boolean last = bytes.charAt(at) < 0x80;
            words[word] |= (bytes.charAt(at) & 0x7f) << shift;
            shift = last ? 0 : shift + 7;
            word += last ? 1 : 0;
        }
        return words;
    }

    private static String toVarints(int[] words) {
        StringBuilder bytes = new StringBuilder();
        for (int word : words) {
            int rest = word;
            for (; rest >>> 7 != 0; rest >>>= 7) {
                bytes.append((char) (rest & 0x7f | 0x80));
            }
            bytes.append((char) rest);
        }
        return bytes.toString();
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
        String unit = switch (shape) {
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
