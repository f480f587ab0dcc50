package shaderstat.corpus.hash;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.corpus.Fixtures.utf8;

import org.junit.jupiter.api.Test;

class HasherTest {
    @Test
    void theHashIsMurmurHash3() {
        // The reference implementation's x64 128-bit value, as two little-endian words.
        assertThat(Fingerprint.of(utf8("The quick brown fox jumps over the lazy dog")))
                .hasToString("e34bbc7bbc071b6c7a433ca9c49a9347");
    }

    @Test
    void whereOneValueEndsIsPartOfTheHash() {
        assertThat(new Hasher().put("ab").put("c").finish())
                .isNotEqualTo(new Hasher().put("a").put("bc").finish());
    }
}
