package shaderstat.harness.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.hash.Fingerprint;

class CacheFileTest {
    private static final Fingerprint KEY = new Fingerprint(1, 2);
    private static final int LIMIT = 20_000;

    private final List<String> warnings = new ArrayList<>();
    private Path path;
    private CacheFile cache;

    @BeforeEach
    void open(@TempDir Path dir) {
        path = dir.resolve("cache");
        cache = new CacheFile(path, LIMIT, warnings::add);
    }

    private void append(String... blocks) {
        for (String block : blocks) {
            cache.append(KEY, block.getBytes(UTF_8));
        }
    }

    private List<String> blocks() {
        var blocks = new ArrayList<String>();
        cache.read(KEY, block -> blocks.add(new String(block, UTF_8)));
        return blocks;
    }

    @Test
    void givesOnlyTheBlocksOfTheKey() {
        append("one");
        cache.append(new Fingerprint(1, 3), new byte[7]);
        append("two");
        assertThat(blocks()).containsExactly("one", "two");
    }

    @Test
    void aWriteCutShortAnywhereLosesOnlyItsOwnBlock() throws IOException {
        append("one");
        long first = Files.size(path);
        append("two");
        byte[] whole = Files.readAllBytes(path);
        for (int length = (int) first; length < whole.length; length++) {
            Files.write(path, Arrays.copyOf(whole, length));
            assertThat(blocks()).containsExactly("one");
            append("three");
            assertThat(blocks()).containsExactly("one", "three");
        }
    }

    @Test
    void noDamagedByteYieldsAWrongBlock() throws IOException {
        append("one", "two");
        byte[] whole = Files.readAllBytes(path);
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x40;
            Files.write(path, damaged);
            assertThat(blocks()).isEqualTo(at < whole.length / 2 ? List.of() : List.of("one"));
        }
    }

    @Test
    void staysWithinItsLimitByForgettingTheOldest() throws IOException {
        for (int i = 0; i < 500; i++) {
            append(i + " ".repeat(200));
            assertThat(Files.size(path)).isLessThanOrEqualTo(LIMIT);
        }
        assertThat(blocks()).hasSizeGreaterThan(LIMIT / 2 / 240).last().isEqualTo(499 + " ".repeat(200));
    }

    @Test
    void writersThatKnowNothingOfEachOtherLoseNothing() {
        IntStream.range(0, 200).parallel().forEach(i -> new CacheFile(path, LIMIT, warnings::add)
                .append(KEY, ("" + i).getBytes(UTF_8)));
        assertThat(blocks()).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void aPathThatCannotBeWrittenIsAnEmptyCacheWithAReason() throws IOException {
        Files.createDirectory(path);
        append("one");
        assertThat(blocks()).isEmpty();
        assertThat(warnings).singleElement().asString().contains(path.toString());
    }
}
