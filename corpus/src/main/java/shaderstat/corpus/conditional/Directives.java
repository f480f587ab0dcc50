package shaderstat.corpus.conditional;

import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.edit.CodeText;

/**
 * A source file cut at its preprocessor directives. Stretch {@code i} is the lines after directive {@code i - 1}, up to
 * and with directive {@code i}; the last stretch ends the file. A stretch is kept or dropped whole.
 */
public record Directives(String name, List<String> lines, List<DirectiveLine> all) {
    /** One directive, whose line is counted from 0. */
    public record DirectiveLine(int line, String keyword, List<String> operands) {
        /** Whether it names a macro that a compiler defines by itself. */
        public boolean asksWhichCompiler() {
            return operands.stream().anyMatch(MacroTable::isReserved);
        }

        @Override
        public String toString() {
            return "#" + keyword + " "
                    + String.join(" ", operands)
                            .replaceAll("(\\w) \\(", "$1(")
                            .replace("( ", "(")
                            .replace(" )", ")")
                            .replace("! ", "!");
        }
    }

    public static Directives of(String name, String text) {
        List<String> lines = CodeText.lines(text);
        List<DirectiveLine> all = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            if (lines.get(line).startsWith("# ")) {
                List<String> words = List.of(lines.get(line).split(" ", -1));
                all.add(new DirectiveLine(line, words.get(1), words.subList(2, words.size())));
            }
        }
        return new Directives(name, lines, all);
    }

    public int stretchOf(int line) {
        int low = 0;
        for (int high = all.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (all.get(middle).line() < line) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /**
     * Whether the directive of this index opens an include guard, which is no switch that anyone sets: it tests the
     * macro that is defined next, and holds the whole file.
     */
    boolean isGuard(int index) {
        if (index > 1 || index + 2 >= all.size()) {
            return false;
        }
        int depth = 0;
        int end = index;
        do {
            String keyword = all.get(end++).keyword();
            depth += keyword.startsWith("if") ? 1 : keyword.equals("endif") ? -1 : 0;
        } while (depth > 0 && end < all.size());
        return testsTheMacroDefinedNext(index)
                && lines.subList(all.get(end - 1).line() + 1, lines.size()).stream()
                        .allMatch(String::isEmpty);
    }

    /** Whether the directive of this index only gives a macro the value that it has unless one is set. */
    boolean isDefault(int index) {
        if (index + 2 >= all.size()) {
            return false;
        }
        DirectiveLine end = all.get(index + 2);
        return testsTheMacroDefinedNext(index)
                && end.keyword().equals("endif")
                && lines.subList(all.get(index).line(), end.line()).stream()
                        .allMatch(line -> line.isEmpty() || line.startsWith("# "));
    }

    private boolean testsTheMacroDefinedNext(int index) {
        DirectiveLine next = all.get(index + 1);
        return next.keyword().equals("define")
                && !next.operands().isEmpty()
                && all.get(index).operands().contains(next.operands().get(0));
    }
}
