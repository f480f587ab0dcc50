package shaderstat.reports.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.reports.failure.FailureCauses.Failure;
import shaderstat.stats.Status;

class FailureCausesTest {
    private static Failure invalid(String shader, String reason) {
        return new Failure("app", shader, "cs", Status.INVALID, reason);
    }

    @Test
    void theMostCommonCauseComesFirstWithItsCountAnExampleAndTheMend() {
        List<String> lines = FailureCauses.lines(List.of(
                invalid("a.comp@N=1", "a.comp:1: error: 'x' : redefinition [in: int x;]"),
                invalid("a.comp@N=2", "lib/b.h:9: error: 'x' : redefinition [in: float x;]"),
                invalid("b.comp", "b.comp:2: error: syntax; nothing defines A_TYPE [in: A_TYPE a;]"),
                invalid("c.comp", "c.comp:3: error: syntax; nothing defines A_TYPE [in: A_TYPE b;]"),
                invalid("d.comp", "d.comp:4: error: undeclared; nothing defines A_TYPE")));

        assertThat(lines).hasSize(5);
        assertThat(lines.get(0)).isEqualTo("  3 files use A_TYPE, which nothing defines, such as");
        assertThat(lines.get(1)).contains("b.comp:2", "A_TYPE a;");
        assertThat(lines.get(2)).contains("-D");
        assertThat(lines.get(3)).isEqualTo("  2 shaders of 1 file fail alike, such as");
    }

    @Test
    void causesPastTheFifthAreCounted() {
        List<Failure> failures = IntStream.range(0, 7)
                .mapToObj(i -> invalid(i + ".comp", "cause" + i))
                .toList();
        assertThat(FailureCauses.lines(failures)).hasSize(6).endsWith("  and 2 more, for 2 other reasons");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.frag:2: error: '#include' : no such file in the repository for header name: lib/my f.h [in: #include]",
                "a.hlsl:2: fatal error: 'lib/my f.h' file not found"
            })
    void aMissingIncludeIsReadFromEachCompilersWords(String reason) {
        assertThat(FailureCauses.missingInclude(reason)).isEqualTo("lib/my f.h");
    }
}
