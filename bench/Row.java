import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * A row of one of the tables.
 *
 * @param cells makes its text from its commands, once they are timed
 */
record Row(String name, Table table, List<Command> commands, Supplier<String> cells) {
    enum Table {
        RATIOS("| Work | shaderstat | Beside | Its time | Ratio | Target | Met |"),
        CHECKS("| Check | Measured | Limit | Met |"),
        COMMANDS("| Command | Inputs | Small | Large |");

        final String heading;

        Table(String heading) {
            this.heading = heading;
        }
    }

    static String count(int number) {
        return format("%,d", number);
    }

    static String yesOrNo(boolean met) {
        return met ? "yes" : "no";
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
