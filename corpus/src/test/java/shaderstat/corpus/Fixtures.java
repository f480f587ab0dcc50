package shaderstat.corpus;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import shaderstat.corpus.job.JobStage;
import shaderstat.ir.spirv.SpirvModule;

/** Small corpora for the tests. */
public final class Fixtures {
    public static final int VERTEX = 0;
    public static final int FRAGMENT = 4;
    public static final int COMPUTE = 5;
    public static final String EMPTY_GLSL = "#version 450\nvoid main() {}\n";

    private Fixtures() {}

    /** A header and an OpEntryPoint for each execution model, called {@code a}, {@code b} and so on. */
    public static int[] words(int... models) {
        IntStream words = IntStream.of(0x07230203, 0x10000, 0, 100, 0);
        for (int i = 0; i < models.length; i++) {
            words = IntStream.concat(words, IntStream.of(4 << 16 | 15, models[i], i + 1, 'a' + i));
        }
        return words.toArray();
    }

    public static byte[] spirv(int... models) {
        int[] words = words(models);
        ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words);
        return bytes.array();
    }

    public static Path write(Path root, String name, byte[] content) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    public static Path write(Path root, String name, String content) throws IOException {
        return write(root, name, utf8(content));
    }

    public static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    public static byte[] zip(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    public static Corpus scan(Path... paths) {
        return Corpus.scan(List.of(paths), List.of(), List.of());
    }

    /** Each stage as a report prints it. */
    public static List<String> names(Corpus corpus) {
        return corpus.jobs().stream()
                .flatMap(
                        job -> job.stages().stream().map(stage -> job.app() + "/" + job.shader() + "/" + stage.label()))
                .toList();
    }

    public static List<JobStage> stages(Corpus corpus) {
        return corpus.jobs().stream().flatMap(job -> job.stages().stream()).toList();
    }

    /** The operands of each instruction with this opcode. */
    public static List<List<Integer>> instructions(SpirvModule module, int opcode) {
        int[] words = module.words();
        return IntStream.iterate(SpirvModule.HEADER_WORDS, at -> at < words.length, module::next)
                .filter(at -> (words[at] & 0xffff) == opcode)
                .mapToObj(at ->
                        Arrays.stream(words, at + 1, module.next(at)).boxed().toList())
                .toList();
    }

    public static JobStage first(Path path) {
        return stages(scan(path)).get(0);
    }
}
