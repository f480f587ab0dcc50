package shaderstat.passes.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.text.IrPrinter;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.revision.Passes;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.Step;

/** {@code -Dshaderstat.programs=N} sets how many programs are made, and {@code -Dshaderstat.seed} the first seed. */
class GeneratedProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("shaderstat.programs", 1000);
    private static final long FIRST_SEED = Long.getLong("shaderstat.seed", 0);
    private static final int MAX_FAILURES = 30;
    private static final List<GpuModel> GPUS =
            GpuModels.SHIPPED.stream().map(GpuModels::load).toList();
    private static final Revision DEFAULT = Presets.named("default");

    private record Failure(String summary, String program) {}

    @Test
    void passesInAnyOrderAndWithAnyOptionsKeepTheResults() {
        List<Failure> failures = new ArrayList<>();
        int judged = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS && failures.size() < MAX_FAILURES; seed++) {
            Random random = new Random(seed * 0xbf58476d1ce4e5b9L);
            Shader shader = ProgramGenerator.generate(seed);
            GpuModel gpu = GPUS.get(random.nextInt(GPUS.size()));
            Revision revision = new Revision("random", "", steps(random), options(random));
            Object verdict;
            try {
                verdict = new RevisionCheck(gpu, revision).check(shader, seed);
            } catch (RuntimeException e) {
                verdict = e + " " + List.of(e.getStackTrace()).subList(0, Math.min(3, e.getStackTrace().length));
            }
            if (verdict instanceof CheckResult.Agrees) {
                judged++;
            } else if (!(verdict instanceof CheckResult.NotJudged)) {
                String summary = "seed " + seed + " on " + gpu.name() + ": " + verdict;
                failures.add(new Failure(summary, revision.toToml() + IrPrinter.print(shader)));
            }
        }
        failures.sort(Comparator.comparingInt(failure -> failure.program().length()));
        assertThat(failures.stream().map(Failure::summary))
                .as(() -> "the smallest of them:\n" + failures.get(0).program())
                .isEmpty();
        System.out.println(judged + " of " + PROGRAMS + " generated programs were judged, and all of those agree");
        assertThat(judged).isGreaterThanOrEqualTo(PROGRAMS * 9 / 10);
    }

    @Test
    void theTextFormReadsBackTheSame() {
        for (long seed = 0; seed < 100; seed++) {
            String text = IrPrinter.print(ProgramGenerator.generate(seed));
            assertThat(IrPrinter.print(IrParser.parse(text))).isEqualTo(text);
        }
    }

    /** Loops are seldom unrolled before the passes that prepare them, so many orders start as the default does. */
    private static List<Step> steps(Random random) {
        List<Step> steps = new ArrayList<>();
        int style = random.nextInt(4);
        if (style > 1) {
            steps.addAll(run("promote-variables", "simplify"));
        }
        for (int count = style == 0 ? 0 : random.nextInt(16); count > 0; count--) {
            steps.add(Step.Run.of(Passes.ALL.get(random.nextInt(Passes.ALL.size()))));
        }
        if (style == 0 || random.nextBoolean()) {
            steps.addAll(DEFAULT.steps());
        }
        return steps;
    }

    private static List<Step.Run> run(String... names) {
        return Passes.ALL.stream()
                .filter(pass -> List.of(names).contains(pass.name()))
                .map(Step.Run::of)
                .toList();
    }

    private static Map<String, Long> options(Random random) {
        Map<String, Long> values = new HashMap<>();
        for (Pass pass : Passes.ALL) {
            for (Option option : pass.options()) {
                long greatest = Math.min(option.max(), Math.max(2 * option.defaultValue(), option.min() + 4));
                if (random.nextInt(3) == 0) {
                    values.put(option.name(), random.nextLong(option.min(), greatest + 1));
                }
            }
        }
        return values;
    }
}
