package shaderstat.passes.unroll;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.Decision;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.revision.Presets;

class UnrollPolicyTest {
    /** An if that stays after unrolling, which rules out the aggressive limit. */
    private static final String BRANCH = "if %c {\n}\n";

    private static final String INNER_LOOP = "loop {\nif %c {\nbreak\n}\n}\n";

    private String gpu = "navi21";

    /** The counter's two instructions are free when costed late. */
    private static String loop(String hint, long trips, String body) {
        return "%c = load.1 input 0, 0\n%x = load input 0, 4\nloop " + hint + " {\n%i = phi 0, %next\n%done = uge %i, "
                + trips + "\nif %done {\nbreak\n}\n" + body + "%next = iadd %i, 1\n}\n";
    }

    private static String stores(int count) {
        return "store shared 0, 0, 1\n".repeat(count);
    }

    private PassContext run(String text, String... settings) {
        Shader shader = IrParser.parse(text);
        PassContext context = new PassContext(GpuModels.load(gpu), options(settings));
        new UnrollLoops().run(shader, context);
        Verifier.verify(shader);
        return context;
    }

    private static Map<String, Long> options(String... settings) {
        return Presets.named("default").with(List.of(settings)).options();
    }

    /** The verdict on the outermost loop. */
    private String decide(String text, String... settings) {
        PassContext context = run(text, settings);
        List<Decision> decisions = context.decisions().all();
        return decisions.get(decisions.size() - 1).describe(context);
    }

    @Test
    void costTimesTripsMayReachTheBudgetButNotPassIt() {
        assertThat(decide(loop("", 16, BRANCH + stores(52))))
                .isEqualTo("unrolled: cost 52 x 16 trips = 832, budget 832 (26 x unroll.max-iterations 32)");
        assertThat(decide(loop("", 16, BRANCH + stores(53))))
                .startsWith("not unrolled: cost 53 x 16 trips = 848, budget 832");
    }

    @Test
    void costingEarlyChargesForTheCounter() {
        assertThat(decide(loop("", 16, BRANCH + stores(52)), "unroll.costing=early"))
                .startsWith("not unrolled: cost 54 x 16");
    }

    @Test
    void tripsMayReachTheLimitButNotPassIt() {
        assertThat(decide(loop("", 32, BRANCH))).startsWith("unrolled");
        assertThat(decide(loop("", 33, BRANCH))).isEqualTo("not unrolled: 33 trips, past unroll.max-iterations 32");
    }

    @Test
    void theAggressiveLimitNeedsEveryIfToFoldOrALoadToOverlap() {
        String notFlat = "unroll.aggressive-when-flat=false";
        String load = "%v = load buffer 0, %x\n";
        assertThat(decide(loop("", 128, stores(26)))).startsWith("unrolled: cost 26 x 128 trips = 3328, budget 3328");
        assertThat(decide(loop("", 129, ""))).endsWith("past unroll.aggressive-iterations 128");
        assertThat(decide(loop("", 64, ""), "unroll.aggressive-iterations=0")).startsWith("not unrolled");
        assertThat(decide(loop("", 64, ""), notFlat)).startsWith("not unrolled");
        assertThat(decide(loop("", 64, load), notFlat)).startsWith("unrolled");
        assertThat(decide(loop("", 64, load + BRANCH), notFlat)).startsWith("not unrolled");
    }

    @Test
    void softwareDoublesHaveALimitOfTheirOwn() {
        gpu = "mobile-like";
        String text = loop("", 8, BRANCH + "%d = f2f.64 %x\n");
        assertThat(decide(text)).startsWith("unrolled: cost 100 x 8");
        assertThat(decide(text, "unroll.fp64-iterations=16")).endsWith("budget 416 (26 x unroll.fp64-iterations 16)");
    }

    @Test
    void anArrayAsLongAsTheLoopForcesItPastTheBudgetButNotPastTheLimit() {
        String array = "%at = element private %i stride=1 extent=";
        assertThat(decide(loop("", 16, array + "16\n" + BRANCH + stores(99))))
                .isEqualTo("unrolled: forced by indexing an array in private storage; cost 99 x 16 trips = 1584");
        assertThat(decide(loop("", 16, array + "17\n" + BRANCH + stores(99)))).startsWith("not unrolled");
        assertThat(decide(loop("", 33, array + "33\n" + BRANCH))).startsWith("not unrolled");
    }

    @Test
    void hintsOverruleTheLimitsButNotTheGrowthBudget() {
        assertThat(decide(loop("dont_unroll", 2, ""))).endsWith("DontUnroll hint");
        assertThat(decide(loop("unroll", 500, stores(30)))).startsWith("unrolled: the source has an Unroll hint");
        assertThat(decide(loop("unroll", 4_000_000_000L, ""))).endsWith("past unroll.max-growth 250000");
    }

    @Test
    void theGrowthBudgetIsSharedByAShadersLoops() {
        String first = loop("", 10, stores(20));
        String both = first + first.replace("%", "%second");
        assertThat(UnrollTally.of(run(both).decisions()).unrolled()).isEqualTo(2);
        assertThat(UnrollTally.of(run(both, "unroll.max-growth=400").decisions())
                        .unrolled())
                .isEqualTo(1);
    }

    @Test
    void onlyOneExitMayLackACount() {
        String exit = "if %c {\nbreak\n}\n";
        assertThat(decide(loop("", 4, exit))).startsWith("unrolled into nested ifs");
        assertThat(decide(loop("", 4, exit + exit))).startsWith("not unrolled: 2 of its exits");
    }

    @Test
    void aGiantExpressionIsOneStatementButManyNodes() {
        StringBuilder expression = new StringBuilder("%t0 = fsin %x\n");
        for (int i = 1; i < 50; i++) {
            expression.append("%t" + i + " = fsin %t" + (i - 1) + "\n");
        }
        String text = loop("", 8, expression + "store shared 0, 0, %t49\n");
        assertThat(decide(text, "unroll.size=statements"))
                .startsWith("unrolled: statements 3 x 8 trips = 24, budget 160");
        assertThat(decide(text, "unroll.size=nodes")).startsWith("not unrolled: nodes 54 x 8 trips = 432, budget 160");
    }

    @Test
    void countingStatementsMissesALoopInsideAnIf() {
        String hidden = loop("", 3, "if %c {\n" + INNER_LOOP + "}\n");
        assertThat(decide(hidden, "unroll.size=statements")).startsWith("unrolled");
        assertThat(decide(hidden, "unroll.size=nodes")).endsWith("it contains a loop");
        assertThat(decide(hidden)).endsWith("it contains a loop");
        assertThat(decide(loop("", 1, INNER_LOOP), "unroll.size=statements")).endsWith("it contains a loop");
    }

    @Test
    void aNestIsUnrolledOnlyIfItRunsOnceWhenItsFirstTestIsPeeled() {
        assertThat(decide(loop("", 2, INNER_LOOP))).startsWith("unrolled");
        assertThat(decide(loop("", 3, INNER_LOOP))).endsWith("it contains a loop");
        assertThat(decide(loop("", 2, INNER_LOOP), "unroll.two-trip-nests=false"))
                .endsWith("it contains a loop");
    }

    @Test
    void aResultHoldsForEveryLimitThatGivesTheSameVerdict() {
        // 52 x 10 = 520 = 26 x 20.
        PassContext context = run(loop("", 10, BRANCH + stores(52)));
        assertThat(context.holdsFor(options("unroll.max-iterations=20"))).isTrue();
        assertThat(context.holdsFor(options("unroll.max-iterations=999"))).isTrue();
        assertThat(context.holdsFor(options("unroll.max-iterations=19"))).isFalse();
    }

    @Test
    void aRefusalIsRecordedOnceHoweverOftenThePassRuns() {
        Shader shader = IrParser.parse(loop("", 33, BRANCH + stores(7)));
        PassContext context = new PassContext(GpuModels.load(gpu), Map.of());
        new UnrollLoops().run(shader, context);
        new UnrollLoops().run(shader, context);
        assertThat(UnrollTally.of(context.decisions()).costs()).containsExactly(7L);
    }
}
