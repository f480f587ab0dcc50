package shaderstat.stats.toml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import shaderstat.stats.InputException;

class TomlTableTest {
    @Test
    void readsAFileSavedWithAByteOrderMarkAndCrlf() {
        var table = TomlTable.parse("a.toml", "\uFEFFname = 'é'\r\n[x]\r\nn = 3\r\n".getBytes(StandardCharsets.UTF_8));
        assertThat(table.string("name")).isEqualTo("é");
        assertThat(table.table("x").integer("n", 0, 9)).isEqualTo(3);
    }

    @Test
    void aSyntaxErrorNamesItsLine() {
        assertThatThrownBy(() -> TomlTable.parse("a.toml", "a = 1\nb = = 2\n")).hasMessageStartingWith("a.toml:2:");
    }

    @Test
    void aWrongTypeNamesItsFullKey() {
        var second = TomlTable.parse("a.toml", "[[x]]\nn = 1\n[[x]]\nn = 'two'")
                .tables("x")
                .get(1);
        assertThatThrownBy(() -> second.integer("n", 0, 9))
                .hasMessage("a.toml: x[2].n: expected a whole number, found 'two'");
    }

    @Test
    void anUnknownKeyIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> TomlTable.parse("a.toml", "nmae = 1").allowOnly("name", "size"))
                .isInstanceOfSatisfying(InputException.class, e -> {
                    assertThat(e.unknown()).contains("nmae");
                    assertThat(e.candidates()).containsExactly("name", "size");
                });
    }

    @Test
    void otherEncodingsAreNamedAsTheCause() {
        assertThatThrownBy(() -> TomlTable.parse("a.toml", "a = 1".getBytes(StandardCharsets.UTF_16)))
                .hasMessageContaining("not UTF-8");
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> TomlTable.parse("a.toml", "a = " + "[".repeat(100_000)))
                .isInstanceOf(InputException.class);
    }

    @Test
    void aCharacterThatWasPastedInIsNamed() {
        assertThatThrownBy(() -> TomlTable.parse("a.toml", "a = 1\nb\u00a0= 2\n"))
                .hasMessageEndingWith("no-break space");
        assertThatThrownBy(() -> TomlTable.parse("a.toml", "a = \u201cb\u201d\n"))
                .hasMessageEndingWith("quotation mark");
    }
}
