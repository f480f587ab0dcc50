package shaderstat.passes.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.passes.Option;
import shaderstat.passes.OptionRange;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.Step;

/** The shader here is one number, its workgroup's width, and the passes do arithmetic on it. */
class PassManagerTest {
    private static final GpuModel GPU = GpuModels.load("navi21");
    private static final Option.Limit LIMIT = new Option.Limit("square.limit", 10, 0, 100, "");

    private final List<String> ran = new ArrayList<>();
    private final Step halve = pass("halve", (n, context) -> n % 2 == 0 ? n / 2 : n);
    private final Step addOne = pass("add-one", (n, context) -> n + 1);
    private final Step nothing = pass("nothing", (n, context) -> n);
    private final Step square = pass("square", (n, context) -> context.atLeast(LIMIT, n) ? n * n : n, LIMIT);

    private Step pass(String name, BiFunction<Integer, PassContext, Integer> work, Option... options) {
        return Step.Run.of(new Pass() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public String summary() {
                return "";
            }

            @Override
            public List<Option> options() {
                return List.of(options);
            }

            @Override
            public boolean run(Shader shader, PassContext context) {
                ran.add(name);
                int before = shader.info().sizeX();
                shader.setInfo(shader(work.apply(before, context)).info());
                return shader.info().sizeX() != before;
            }
        });
    }

    private static Shader shader(int number) {
        return new Shader(new ShaderInfo(Stage.CS, number, 1, 1, 0, 0, 0));
    }

    private static Revision revision(Map<String, Long> options, Step... steps) {
        return new Revision("", "", List.of(steps), options);
    }

    private static List<Integer> results(int number, Revision... revisions) {
        return new SharedPasses(List.of(revisions)).run(shader(number), GPU, new SharedPasses.Finisher<Integer>() {
            @Override
            public Integer finished(Shader shader, PassContext context) {
                return shader.info().sizeX();
            }

            @Override
            public Integer failed(RuntimeException cause, PassContext context) {
                return -1;
            }
        });
    }

    @Test
    void aGroupRepeatsUntilNothingChanges() {
        assertThat(results(40, revision(Map.of(), new Step.GroupStart(), halve, new Step.GroupEnd(9), addOne)))
                .containsExactly(6);
    }

    @Test
    void aGroupStopsAtItsCapAndSaysSo() {
        Shader shader = shader(0);
        PassContext context = PassManager.run(
                shader, GPU, revision(Map.of(), new Step.GroupStart(), addOne, new Step.GroupEnd(3)), null);
        assertThat(shader.info().sizeX()).isEqualTo(3);
        assertThat(context.decisions().all().get(0).describe(context)).contains("max-rounds = 3");
    }

    @Test
    void aPassIsSkippedWhileNothingHasChangedSinceItRan() {
        var observed = new ArrayList<String>();
        var revision = revision(Map.of(), nothing, nothing, addOne, nothing);
        PassManager.run(
                shader(1), GPU, revision, (pass, changed, shader, context) -> observed.add(pass.name() + changed));
        assertThat(observed).containsExactly("nothingfalse", "add-onetrue", "nothingfalse");
    }

    @Test
    void theRecordedRangeHoldsExactlyTheValuesWithTheSameAnswers() {
        // 4 is within the limit and 16 is not.
        PassContext context = PassManager.run(shader(4), GPU, revision(Map.of(), square, square), null);
        assertThat(context.consulted()).contains(new OptionRange(LIMIT, 4, 15));
    }

    @Test
    void aShaderThatUsesUpItsWorkTimesOut() {
        Step greedy = pass("greedy", (n, context) -> {
            context.spend(PassContext.MAX_WORK / 4);
            return n + 1;
        });
        var revision = revision(Map.of(), new Step.GroupStart(), greedy, new Step.GroupEnd(100));
        assertThatThrownBy(() -> PassManager.run(shader(1), GPU, revision, null))
                .isInstanceOfSatisfying(
                        ShaderException.class, e -> assertThat(e.kind()).isEqualTo(ShaderException.Kind.TIMEOUT));
        assertThat(ran).hasSize(4);
    }

    @Test
    void revisionsShareTheirFirstStepsAndAnyResultThatHoldsForBoth() {
        Revision[] revisions = Stream.of(2L, 8L, 3L, 9L)
                .map(limit -> revision(Map.of(LIMIT.name(), limit), addOne, square))
                .toArray(Revision[]::new);
        assertThat(results(4, revisions)).containsExactly(5, 25, 5, 25);
        assertThat(ran).containsExactly("add-one", "square", "square");
    }

    @Test
    void aPassThatDidNothingStandsForOneThatIsOff() {
        Revision off = revision(Map.of("halve.enabled", 0L), halve, addOne);
        Revision on = revision(Map.of(), halve, addOne);
        assertThat(results(3, off, on)).containsExactly(4, 4);
        assertThat(ran).containsExactly("halve", "add-one");
        assertThat(results(8, off, on)).containsExactly(9, 5);
    }

    @Test
    void revisionsMayPartInsideAGroup() {
        Revision odd = revision(Map.of(), new Step.GroupStart(), halve, new Step.GroupEnd(9));
        Revision twice = revision(Map.of(), new Step.GroupStart(), halve, addOne, new Step.GroupEnd(2));
        assertThat(results(20, odd, twice)).containsExactly(5, 12);
    }

    @Test
    void aFaultUnderOneRevisionLeavesTheOthersTheirResults() {
        Step broken = pass("broken", (n, context) -> 1 / (n - 2));
        assertThat(results(1, revision(Map.of(), addOne, broken), revision(Map.of(), addOne, square)))
                .containsExactly(-1, 4);
    }
}
