package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** The words of a SPIR-V module whose header has been checked. Immutable, so threads can share one. */
public final class SpirvModule {
    public static final int MAGIC = 0x07230203;
    public static final int HEADER_WORDS = 5;
    public static final int MAX_BYTES = 32 << 20;

    /** SPIR-V's own universal limit. */
    public static final int MAX_ID_BOUND = 4_194_303;

    /** An entry point, and the id of its function. */
    public record EntryPoint(String name, Stage stage, int function) {}

    private final int[] words;
    private final boolean named;

    private SpirvModule(int[] words, boolean named) {
        this.words = words;
        this.named = named;
    }

    /** The same module, of which the reader also takes the names of functions and values. Only a profile needs them. */
    public SpirvModule withNames() {
        return new SpirvModule(words, true);
    }

    boolean isNamed() {
        return named;
    }

    /** Takes a module in either byte order. Throws {@link ShaderException} if it is none. */
    public static SpirvModule of(byte[] bytes) {
        checkSize(bytes.length);
        if (bytes.length % 4 != 0) {
            throw ShaderException.invalid("not SPIR-V: " + bytes.length + " bytes are not a whole number of words");
        }
        ByteOrder order = bytes.length > 0 && bytes[0] == MAGIC >>> 24 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int[] words = new int[bytes.length / 4];
        ByteBuffer.wrap(bytes).order(order).asIntBuffer().get(words);
        return of(words);
    }

    /** Takes ownership of the array. Throws {@link ShaderException} if it holds no module. */
    public static SpirvModule of(int[] words) {
        checkSize(4L * words.length);
        if (words.length < HEADER_WORDS || words[0] != MAGIC) {
            throw ShaderException.invalid("not SPIR-V: no header with the magic number");
        }
        int major = words[1] >>> 16;
        int minor = words[1] >>> 8 & 0xff;
        if (major != 1 || minor > 6) {
            throw ShaderException.unsupported("SPIR-V version " + major + "." + minor + "; 1.0 to 1.6 are read");
        }
        if (words[3] < 0 || words[3] > MAX_ID_BOUND) {
            throw ShaderException.unsupported(
                    "id bound " + Integer.toUnsignedString(words[3]) + " is past the limit of " + MAX_ID_BOUND);
        }
        return new SpirvModule(words, false);
    }

    /** Refuses a module by its size, so that a caller need not read it first. */
    public static void checkSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw ShaderException.unsupported(
                    "a module of " + bytes + " bytes is past the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
    }

    /** The module in host byte order. Callers must not change it. */
    public int[] words() {
        return words;
    }

    public int idBound() {
        return words[3];
    }

    /** The position after the instruction at {@code at}, which is checked to lie within the module. */
    public int next(int at) {
        int count = words[at] >>> 16;
        if (count == 0 || count > words.length - at) {
            throw ShaderException.invalid(
                    "word " + at + ": instruction of " + count + " words does not fit the module");
        }
        return at + count;
    }

    /** The literal string that starts at word {@code at} and ends before word {@code end}. */
    public String string(int at, int end) {
        for (int length = 0; length < 4 * (end - at); length++) {
            if ((words[at + length / 4] >>> (8 * (length % 4)) & 0xff) == 0) {
                ByteBuffer bytes = ByteBuffer.allocate(length + 4).order(ByteOrder.LITTLE_ENDIAN);
                bytes.asIntBuffer().put(words, at, length / 4 + 1);
                return new String(bytes.array(), 0, length, StandardCharsets.UTF_8);
            }
        }
        throw ShaderException.invalid("word " + at + ": string has no end");
    }

    /** As a file holds them. */
    public static byte[] toBytes(int[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * words.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words);
        return bytes.array();
    }

    /** The words of a literal string. */
    public static int[] literal(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int[] words = new int[bytes.length / 4 + 1];
        ByteBuffer.allocate(4 * words.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(0, bytes)
                .asIntBuffer()
                .get(words);
        return words;
    }

    /** The entry points in module order; there is at least one. Reads only the module's preamble. */
    public List<EntryPoint> entryPoints() {
        List<EntryPoint> found = new ArrayList<>(1);
        for (int at = HEADER_WORDS; at < words.length; at = next(at)) {
            int opcode = words[at] & 0xffff;
            if (opcode == SpvOpEntryPoint) {
                String name = string(at + 3, next(at));
                int model = words[at + 1];
                Stage stage = Stage.ofExecutionModel(model)
                        .orElseThrow(() -> ShaderException.unsupported("OpEntryPoint with execution model " + model));
                found.add(new EntryPoint(name, stage, words[at + 2]));
            } else if (!found.isEmpty() || opcode == SpvOpFunction) {
                break;
            }
        }
        if (found.isEmpty()) {
            throw ShaderException.invalid("the module has no entry point");
        }
        return found;
    }
}
