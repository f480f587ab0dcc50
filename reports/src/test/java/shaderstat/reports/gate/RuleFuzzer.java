package shaderstat.reports.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static shaderstat.reports.Runs.run;

import java.util.List;
import shaderstat.reports.diff.Diff;
import shaderstat.stats.InputException;

/** A Jazzer target: any text is a rule that can be judged, or is refused with a message that says where it came from. */
public final class RuleFuzzer {
    private static final Diff DIFF = Diff.of(
            run("Instrs MaxWaves Cycles LoopsUnrolled", "a/x/fs 0 8 0.5 0", "b/y/vs 9 8 - 0", "b/gone/vs 1 1 1 1"),
            run("Instrs MaxWaves Cycles LoopsUnrolled", "a/x/fs 4 0 0.75 1", "b/y/vs 7 9 2 0"));

    private RuleFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            new Gates(List.of(Rule.parse(new String(input, UTF_8), "--fail-on")), List.of()).judge(DIFF);
        } catch (InputException refusal) {
            if (!refusal.getMessage().startsWith("--fail-on")) {
                throw refusal;
            }
        }
    }
}
