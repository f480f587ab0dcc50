package shaderstat.harness.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NextStepTest {
    @ParameterizedTest
    @ValueSource(strings = {"a/b.frag@N=1,M=2/fs", "lit.hlsl#main", "a b>c&d", "it's", "$HOME `id` \"x\" \\ !1", "5%"})
    void aShellGetsTheWordAsItIs(String word) throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", "printf %s " + NextStep.quoted(word, false)).start();

        assertThat(shell.getInputStream()).hasContent(word);
    }

    @Test
    void cmdExeGetsDoubleQuotesAndNoVariableToExpand() {
        assertThat(NextStep.quoted("lit.hlsl#main", false)).isEqualTo("\"lit.hlsl#main\"");
        assertThat(NextStep.quoted("C:\\My Runs\\a.db", true)).isEqualTo("\"C:\\My Runs\\a.db\"");
        assertThat(NextStep.quoted("%PATH%", true)).isEqualTo("\"\"^%\"PATH\"^%\"\"");
    }
}
