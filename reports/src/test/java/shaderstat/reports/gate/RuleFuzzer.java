package shaderstat.reports.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static shaderstat.reports.Runs.run;

import java.util.List;
import java.util.function.Supplier;
import shaderstat.reports.diff.Diff;
import shaderstat.stats.InputException;

/** A Jazzer target: any text is a rule or a budget that can be judged, or is refused with a message that says where it came from. */
public final class RuleFuzzer {
    private static final String OPTION = "--fail-on";
    private static final Diff DIFF = Diff.of(
            run("Instrs MaxWaves Cycles LoopsUnrolled", "a/x/fs 0 8 0.5 0", "b/y/vs 9 8 - 0", "b/gone/vs 1 1 1 1"),
            run("Instrs MaxWaves Cycles LoopsUnrolled", "a/x/fs 4 0 0.75 1", "b/y/vs 7 9 2 0"));

    private RuleFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        judge(() -> new Gates(List.of(Rule.parse(text, OPTION)), List.of()));
        judge(() -> new Gates(List.of(), List.of(Budget.parse(text, OPTION)), List.of()));
    }

    private static void judge(Supplier<Gates> gates) {
        try {
            gates.get().judge(DIFF);
        } catch (InputException refusal) {
            if (!refusal.getMessage().startsWith(OPTION)) {
                throw refusal;
            }
        }
    }
}
