package shaderstat.reports.diff;

/**
 * An app's share of a {@link Diff}: the pairs from {@code from} up to {@code to}.
 *
 * @param index its place in {@link Diff#apps}
 */
public record App(int index, String name, int from, int to, int affected) {
    public int compared() {
        return to - from;
    }
}
