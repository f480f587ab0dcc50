package shaderstat.stats.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;
import shaderstat.stats.Runs;

class NamedCsvTest {
    @Test
    void anExportReadsBackAsItself() {
        String export = Runs.csv(Runs.awkward());

        assertThat(Reading.of(export).csv()).isEqualTo(export);
    }

    @Test
    void anExportKeepsAFormulaAsText() {
        assertThat(Runs.csv(Runs.awkward())).contains("\n'=app,'=1+1,fs,ok,31257819536,0.015625,0x8000000000000000,");
    }

    @Test
    void anotherCompilersTableNeedsOnlyNamesAndNumbers() {
        Reading reading = Reading.of("""
                Id,Effect,ALU ops,Author
                1,water/foam.hlsl,12,me
                2,sky.hlsl,n/a,you
                ,Total,12,
                """);

        assertThat(reading.csv()).isEqualTo("""
                        app,shader,stage,status,Id,ALU ops,note
                        ,sky.hlsl,,ok,2,,
                        water,foam.hlsl,,ok,1,12,
                        """);
        assertThat(reading.warnings())
                .containsExactly(
                        "in, line 4: 'Total' is taken for a summary row and left out",
                        "in, line 2: column 'Author' has no numbers and is left out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1,234   | 0,5       | 1.234
                    1,234   | 0.5       | 1234
                    1.234   | 1.234.567 | 1234
                    1.234   | 12.50     | 1.234
                    1 234,5 | 1         | 1234.5
                    1e-05   | 1         | 0.00001
                    0x10    | 1         | 16
                    """)
    void aNumberIsReadAsTheRestOfItsFileShows(String cell, String other, double expected) {
        Reading reading = Reading.of("name;x\na;" + cell + "\nb;" + other + "\n");

        assertThat(reading.run().table().columns().get(0).value(0)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    name;x/a;1,234/b;7            | line 2: '1,234' could be a fraction or have a thousands separator
                    name,x/a,1/b,12 ms            | line 3: x is '12 ms', not a number
                    name,x/a,1/b,1.23457E+11      | line 3: x '1.23457E+11' was rounded by a spreadsheet
                    name,x/a,1,5                  | line 2: the header has 2 cells and this row has 3
                    name,x/a,1/,2                 | line 3: the row has no shader name
                    name,x/a,1/"b"c,2             | line 3: a quote is out of place
                    name,x/caf\ufffd,1            | line 2: 'caf\ufffd' is not UTF-8
                    name,Instrs,Instructions/a,1,1| line 1: columns 'Instrs' and 'Instructions' are both Instrs
                    name,status,x/a,fine,1        | line 2: status 'fine' is none of
                    just some words               | no statistics found
                    """)
    void whatCannotBeReadSafelyIsRefusedWithItsPlaceAndCause(String lines, String message) {
        assertThatThrownBy(() -> Reading.of(lines.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aCountHasNoFractionSoItsMarkSeparatesThousands() {
        assertThat(Reading.of("name;Instrs;VALU\na;1.240;2,000\n").csv()).endsWith(",ok,1240,2000,\n");
    }

    @Test
    void aQuoteThatIsNeverClosedDoesNotSwallowTheFile() {
        assertThatThrownBy(() -> Reading.of("name,x\na,1\n\"b,2\n" + "c,3\n".repeat(StatisticsFile.MAX_LINE_CHARS)))
                .hasMessageContainingAll("line 3", "longer than 1048576 characters");
    }

    @ParameterizedTest
    @CsvSource({"1234567890123456,true", "0012345678901234,true", "12345678e0123456,true", "12345678a0123456,false"})
    void aHashThatASpreadsheetWouldTakeForANumberIsExportedAsTextAndReadsBack(String hash, boolean guarded) {
        String exported = Reading.of("app,shader,stage,status,x\na," + hash + ",fs,ok,1\n")
                .csv();

        assertThat(exported).contains("a," + (guarded ? "'" : "") + hash + ",fs");
        assertThat(Reading.of(exported).run().table().shader(0)).isEqualTo(hash);
    }

    @Test
    void rowsAndLineNumbersAreRightAcrossBlocksAndPastALateQuote() {
        StringBuilder text = new StringBuilder("name,x\r\n");
        for (int row = 0; row < 40_000; row++) {
            text.append(row == 30_000 ? "\"two\nlines\"" : "s" + row)
                    .append(',')
                    .append(row)
                    .append("\r\n");
        }
        RunTable table = Reading.of(text.toString()).run().table();

        assertThat(IntStream.range(0, table.size())
                        .mapToDouble(table.columns().get(0)::value)
                        .sum())
                .isEqualTo(39_999.0 * 40_000 / 2);
        assertThatThrownBy(() -> Reading.of(text + "s20000,1"))
                .hasMessageContainingAll("line 40003: duplicate", "also on line 20002");
    }

    @Test
    void utf16IsRefusedAsSuch() {
        assertThatThrownBy(() -> Reading.of("n\0a\0m\0e\0")).hasMessageContaining("not UTF-8");
    }
}
