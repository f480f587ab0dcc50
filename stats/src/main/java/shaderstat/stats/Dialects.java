package shaderstat.stats;

import java.util.List;

/** Gives a statistic the name and the direction that it has for the driver whose other statistics are beside it. */
final class Dialects {
    private static final List<List<String>> ROWS = Resources.table(Dialects.class, "dialects.txt", 4);

    private Dialects() {}

    /** The key stays, so that every spelling still finds it. So does a direction that the user has set. */
    static Statistic among(List<Column> columns, Statistic statistic) {
        for (List<String> row : ROWS) {
            Statistic usual = Catalogue.standard().statistic(row.get(1));
            if (statistic.key().equals(usual.key())
                    && statistic.direction() == usual.direction()
                    && has(columns, Catalogue.standard().statistic(row.get(0)))) {
                Statistic.Direction direction = Statistic.Direction.valueOf(row.get(3));
                return new Statistic(
                        row.get(2), statistic.key(), direction, Statistic.Kind.MEASURE, true, statistic.order());
            }
        }
        return statistic;
    }

    private static boolean has(List<Column> columns, Statistic statistic) {
        for (Column column : columns) {
            if (column.statistic().key().equals(statistic.key())) {
                return true;
            }
        }
        return false;
    }
}
