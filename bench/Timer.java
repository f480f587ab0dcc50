import java.io.IOException;
import java.util.List;

/** Times the commands of rows, and prints the rows. */
record Timer(Workspace work, Options options) {
    private static final double SLOW_SECONDS = 10;

    /** Returns whether every command ran. */
    boolean report(List<Row> rows) throws Exception {
        boolean allRan = true;
        Row.Table table = null;
        for (Row row : rows) {
            if (row.table() != table) {
                table = row.table();
                System.out.println("\n" + table.heading + "\n" + table.heading.replaceAll("[^|]+", "---"));
            }
            try {
                measure(row);
                System.out.println(row.cells().get());
            } catch (IOException e) {
                System.out.println("| " + row.name() + " | failed |");
                System.err.println(e.getMessage());
                allRan = false;
            }
        }
        return allRan;
    }

    /** In turns, so that a drift in the machine's speed falls on both sides of a ratio. */
    private void measure(Row row) throws Exception {
        for (boolean more = true; more; ) {
            more = false;
            for (Command command : row.commands()) {
                boolean slow = !command.samples().isEmpty() && command.seconds() > SLOW_SECONDS;
                boolean sparing = slow || row.table() == Row.Table.COMMANDS;
                int repeats = Integer.parseInt(options.get(sparing ? "--slow-repeats" : "--repeats"));
                if (command.samples().size() < Math.max(1, repeats)) {
                    work.time(command);
                    more = true;
                }
            }
        }
    }
}
