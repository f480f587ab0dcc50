import java.util.ArrayList;
import java.util.List;

/** Times shaderstat's commands beside its peers, and prints the tables of docs/performance.md. */
public final class Suite {
    public static void main(String[] args) throws Exception {
        Options options = Options.parse(args);
        Workspace work = new Workspace(options);
        Runs runs = new Runs(work, options);
        List<Row> rows = new ArrayList<>(new RatioRows(work, runs, new Peers(work, options)).all());
        rows.addAll(new SizeRows(work, runs, options).all());
        if (options.get("--rows").equals("list")) {
            rows.forEach(row -> System.out.println(row.name()));
            return;
        }
        List<String> wanted = List.of(options.get("--rows").split(","));
        rows.removeIf(row -> wanted.stream().noneMatch(row.name()::startsWith));
        if (rows.isEmpty()) {
            Options.refuse("No row's name starts like that; see --rows list.");
        }
        work.prepare();
        System.exit(new Timer(work, options).report(rows) ? 0 : 1);
    }
}
