package shaderstat.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AbsolutePathsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            '/home/some one/a.csv' holds figures | 'a.csv' holds figures
            /srv/game/shaders: no such folder    | shaders: no such folder
            C:\\Users\\me\\a.foz is gone           | a.foz is gone
            app/blur.frag/fs is in 'x/y'         | app/blur.frag/fs is in 'x/y'
            """)
    void aSentenceKeepsOnlyTheLastPartOfAnAbsolutePath(String sentence, String shown) {
        assertThat(AbsolutePaths.shortenWithin(sentence)).isEqualTo(shown);
    }
}
