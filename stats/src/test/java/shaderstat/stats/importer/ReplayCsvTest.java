package shaderstat.stats.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Runs;
import shaderstat.stats.name.ArchiveNames;

class ReplayCsvTest {
    private static final String HEADER = "Database,Pipeline type,Pipeline hash,PSO duration (ns),Executable name,"
            + "Driver pipeline hash,Cycles,Instructions,Early preamble,Hash,Mystery\n";
    private static final String CLEAN = HEADER + """
            x/bloom.1.foz,GRAPHICS,00000000000000ab,99,Vertex Shader,0xff,0.500000,1200,true,255,
            x/bloom.1.foz,GRAPHICS,00000000000000ab,99,Fragment Shader,0xff,1.125000,7,false,16,3
            x/ssao.2.foz,COMPUTE,1234567890123456,98,compute,0xfe,2.000000,9,false,1,4
            """;
    private static final String EXPECTED = """
            app,shader,stage,status,Instrs,Cycles,EarlyPreamble,Hash,Mystery,note
            bloom,00000000000000ab,fs,ok,7,1.125,0,0x0000000000000010,3,
            bloom,00000000000000ab,vs,ok,1200,0.5,1,0x00000000000000ff,,
            ssao,'1234567890123456,cs,ok,9,2,0,0x0000000000000001,4,
            """;

    static Stream<String> sameFile() {
        String german = CLEAN.replace(',', ';').replaceAll("(\\d)\\.(\\d+?)0*;", "$1,$2;");
        return Stream.of(
                CLEAN,
                "\ufeff" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace(',', '\t'),
                CLEAN.replace(",", " , "),
                CLEAN.replace("\n", ",,\n,,,,\n\n"),
                "Replay of Tuesday\nName,Navi\n\n" + CLEAN,
                CLEAN.replace("true", "TRUE").replace("000ab", "000AB").replace("Pipeline hash", "PIPELINE HASH"),
                CLEAN.replace(' ', '\u00a0'),
                CLEAN.replace("x/", "/home/else,where/"),
                CLEAN.replace("x/", "C:\\fossils\\"),
                CLEAN.replace("x/ssao", HEADER + "x/ssao"),
                CLEAN.replace(",1200,", ",\"1,200\","),
                german,
                "sep=;\n" + german.replace(";1200;", ";1.200;"));
    }

    @ParameterizedTest
    @MethodSource("sameFile")
    void aFileReadsTheSameHoweverItWasSaved(String text) {
        Reading reading = Reading.of(text);

        assertThat(reading.csv()).isEqualTo(EXPECTED);
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void aHeaderThatChangesInMidFileIsFollowed() {
        String text = """
                Database,Pipeline hash,Executable name,VGPRs,SGPRs
                a.foz,000000000000000a,compute,1,2
                Executable name,Database,Pipeline hash,SGPRs,VALU
                compute,b.foz,000000000000000b,3,4
                """;

        assertThat(Reading.of(text).csv()).isEqualTo("""
                        app,shader,stage,status,SGPRs,VGPRs,VALU,note
                        a,000000000000000a,cs,ok,2,1,,
                        b,000000000000000b,cs,ok,3,,4,
                        """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.23457E+15", "1234567890123", "123", "#NUM!", "\"1,234,567,890,123,450\""})
    void aHashThatBecameANumberIsNamedAsTheCause(String damaged) {
        assertThatThrownBy(() -> Reading.of(CLEAN.replace("1234567890123456", damaged)))
                .hasMessageContainingAll("in, line 4", "turned into a number by a spreadsheet");
    }

    @Test
    void aDuplicateIsRefusedWithBothItsLines() {
        String again = "x/bloom.1.foz,GRAPHICS,00000000000000ab,1,vertex,0x1,1.0,1,true,1,1\n";

        assertThatThrownBy(() -> Reading.of(CLEAN + again))
                .hasMessage("in, line 5: duplicate shader bloom/00000000000000ab/vs, which is also on line 2");
    }

    @Test
    void aPipelinesRepeatedRayStagesAreNumbered() {
        String miss = "r.foz,COMPUTE,00000000000000cd,1,miss,0x1,1.0,1,true,1,1\n";

        Reading reading = Reading.of(HEADER + miss + miss);

        assertThat(reading.run().table().name(1)).isEqualTo("r/00000000000000cd/rmiss2");
        assertThat(reading.warnings()).singleElement().asString().contains("line 3", "duplicate");
    }

    @Test
    void aFileThatWasCutShortIsRefused() {
        assertThatThrownBy(() -> Reading.of(CLEAN.substring(0, CLEAN.length() - 12)))
                .hasMessageContainingAll("line 4", "cut short");
    }

    @Test
    void aHeaderAloneIsRefused() {
        assertThatThrownBy(() -> Reading.of(HEADER)).hasMessageContaining("no shaders");
    }

    @Test
    void anArchiveKeepsTheSuffixesThatTellItFromAnother() {
        assertThat(ArchiveNames.appsByPath(Set.of("f/a/x.1.foz", "f/a/x.2.foz", "f/b/y.abc.1.foz"))
                        .values())
                .containsExactlyInAnyOrder("a/x.1", "a/x.2", "b/y");
    }

    @Test
    void anExtraArchiveOnOneSideDoesNotPartTheRest() {
        String extra = "y/bloom.1.foz,COMPUTE,00000000000000ef,1,compute,0x1,1.0,1,true,1,1\n";
        Run after = Reading.of(CLEAN + extra).run();

        Run before = AppAlignment.align(Reading.of(CLEAN).run(), after);

        assertThat(before.table().apps()).containsExactly("x/bloom", "x/ssao");
        assertThat(before.table().rowsIn(after.table())).containsExactly(0, 1, 2);
    }

    @Test
    void mesa22MatchesMesa25InAllButTwoShaders() {
        Path folder = Path.of(System.getProperty("shaderstat.shared"), "data/reports/csv");
        assumeTrue(Files.isDirectory(folder), "the shared data is absent");
        RunTable[] tables = Stream.of("mesa22.csv", "mesa25.csv")
                .map(name -> StatisticsFile.read(folder.resolve(name), Runs.CATALOGUE, warning -> {})
                        .table())
                .toArray(RunTable[]::new);

        int[] matches = tables[0].rowsIn(tables[1]);

        assertThat(matches).hasSize(420);
        assertThat(Arrays.stream(matches).filter(row -> row != RunTable.UNMATCHED))
                .hasSize(418);
    }
}
