package shaderstat.reports.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import shaderstat.reports.Comparison;
import shaderstat.reports.Remarks;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;
import shaderstat.stats.Status;

/**
 * Shaders or files that the verdict links to, since the totals do not show them.
 *
 * @param key its name in a {@link ReportAddress}
 * @param table the first of them
 */
public record SideList(String key, String title, Tone tone, int count, Table table) {
    private static final int MOST_ROWS = 1_000;

    /** The lists that are not empty. */
    static List<SideList> of(Comparison comparison) {
        Uncompared rest = comparison.diff().uncompared();
        List<SideList> lists = new ArrayList<>(List.of(
                of(
                        "failing",
                        "Newly failing",
                        Tone.WORSE,
                        rest.newlyFailing(),
                        each -> row(each.failed().name(), each.failed().trouble())),
                of("added", "Added", Tone.PLAIN, rest.onlyAfter(), SideList::row),
                of("removed", "Removed", Tone.PLAIN, rest.onlyBefore(), SideList::row),
                of(
                        "fixed",
                        "Newly compiling",
                        Tone.BETTER,
                        rest.fixed(),
                        each -> row(
                                each.compiled().name(), "was " + each.failed().trouble()))));
        for (Remarks remarks : Remarks.of(comparison)) {
            String key = remarks.title().toLowerCase(Locale.ROOT).replace(' ', '-');
            lists.add(of(key, remarks.title(), Tone.PLAIN, remarks.items(), each -> row(each.name(), each.detail())));
        }
        lists.removeIf(list -> list.count == 0);
        return lists;
    }

    private static <T> SideList of(String key, String title, Tone tone, List<T> items, Function<T, List<Cell>> row) {
        List<List<Cell>> rows = items.stream().limit(MOST_ROWS).map(row).toList();
        return new SideList(key, title, tone, items.size(), new Table("", List.of("Name", "Detail"), rows));
    }

    private static List<Cell> row(Row shader) {
        return row(shader.name(), shader.status() == Status.OK ? "" : shader.trouble());
    }

    private static List<Cell> row(String name, String detail) {
        return List.of(Cell.text(name), Cell.text(detail));
    }

    public String address() {
        return ReportAddress.ROOT.list(key).toString();
    }
}
