package shaderstat.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.stats.Runs.CATALOGUE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunTableTest {
    @Test
    void rowsAreSortedAndKeepTheirValuesWhateverOrderTheyCameIn() {
        var random = new Random(1);
        var sorted = new TreeSet<String>();
        while (sorted.size() < 3000) {
            // A tab sorts before every letter, so these strings sort as their three parts do.
            sorted.add(word(random, 2) + "\t" + word(random, 14) + "\t" + word(random, 2));
        }
        List<String> expected = List.copyOf(sorted);
        List<String> shuffled = new ArrayList<>(sorted);
        Collections.shuffle(shuffled, random);
        var builder = new TableBuilder();
        int column = builder.column(CATALOGUE.statistic("Instrs"));
        for (String key : shuffled) {
            String[] parts = key.split("\t", -1);
            builder.row(parts[0], parts[1], parts[2]).set(column, Collections.binarySearch(expected, key));
        }

        RunTable table = builder.build();

        for (int row = 0; row < expected.size(); row++) {
            assertThat(table.app(row) + "\t" + table.shader(row) + "\t" + table.stage(row))
                    .isEqualTo(expected.get(row));
            assertThat(table.columns().get(0).value(row)).isEqualTo(row);
        }
    }

    private static String word(Random random, int maxLength) {
        var word = new StringBuilder();
        IntStream.range(0, random.nextInt(maxLength + 1)).forEach(i -> word.append("aé".charAt(random.nextInt(2))));
        return word.toString();
    }

    @Test
    void twoShadersWithOneIdentityAreRefused() {
        var builder = new TableBuilder().row("a", "x", "fs").row("a", "y", "fs").row("a", "x", "fs");

        assertThatThrownBy(builder::build).isInstanceOf(InputException.class).hasMessageContaining("a/x/fs");
    }

    @Test
    void rowsAreMatchedByIdentity() {
        RunTable before = new TableBuilder()
                .row("a", "x", "fs")
                .row("b", "x", "fs")
                .row("b", "x", "vs")
                .build();
        RunTable after = new TableBuilder()
                .row("b", "x", "cs")
                .row("b", "x", "vs")
                .row("c", "x", "fs")
                .build();

        assertThat(before.rowsIn(after)).containsExactly(RunTable.UNMATCHED, RunTable.UNMATCHED, 1);
    }

    @Test
    void aColumnKeepsItsCountsAndGapsWhenItMeetsAFraction() {
        var builder = new TableBuilder();
        int cycles = builder.column(CATALOGUE.statistic("Cycles"));
        builder.row("", "a", "")
                .set(cycles, 7)
                .row("", "b", "")
                .row("", "c", "")
                .set(cycles, 0.5);

        Column column = builder.build().columns().get(0);

        assertThat(IntStream.range(0, 3).mapToObj(column::value)).containsExactly(7.0, Double.NaN, 0.5);
    }

    @Test
    void aNamePastTheLimitIsRefused() {
        assertThatThrownBy(() -> new TableBuilder().row("a", "x".repeat(TableBuilder.MAX_NAME_BYTES + 1), "fs"))
                .hasMessageContaining("limit");
    }
}
