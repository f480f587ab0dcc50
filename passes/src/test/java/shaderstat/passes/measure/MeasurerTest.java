package shaderstat.passes.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.revision.Presets;

class MeasurerTest {
    /** %x and %y differ between lanes and %u and %v do not. All four are in registers from the start. */
    private static final String PRELUDE = """
            shader cs size=8,8,1 vectorize_memory sink_code
            var $small = 32*8
            var $large = 32*100
            %x = load input(builtin=27) 0, 0 readonly
            %y = load input(builtin=27) 0, 4 readonly
            %u = load push_constant 0, 0 readonly
            %v = load push_constant 0, 4 readonly
            %out = descriptor buffer(set=0 binding=0) 0
            """;

    /** Lines may be separated by '/'. The value %r is stored. */
    private static Shader parse(String code) {
        Shader shader =
                IrParser.parse(PRELUDE + code.replace("/", "\n") + "\nstore buffer(set=0 binding=0) %out, %x, %r\n");
        Verifier.verify(shader);
        return shader;
    }

    private static Measurement measure(String gpu, String code) {
        return Measurer.measure(parse(code), GpuModels.load(gpu));
    }

    private static Measurement measure(String code) {
        return measure("navi21", code);
    }

    private static String repeat(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            uniform integer work is scalar       | navi21    | 1 | 2 | %a = imul %u, %v / %b = ixor %a, %u / %r = isub %b, %x
            the scalar unit has no floats        | navi21    | 2 | 0 | %a = frcp %u / %r = fmul %a, %x
            a product fuses with its sum         | navi21    | 1 | 0 | %a = fmul %x, %y / %r = fadd %a, %x
            an exact product does not            | navi21    | 2 | 0 | %a = fmul %x, %y exact / %r = fadd %a, %x
            nor does one that is needed anyway   | navi21    | 3 | 0 | %a = fmul %x, %y / %b = fadd %a, %x / %r = fmul %a, %b
            modifiers are free                   | navi21    | 1 | 0 | %a = fabs %x / %b = fneg %a / %c = fmul %b, %y / %r = fsat %c
            a shift fuses with its sum           | vega10    | 1 | 0 | %a = ishl %x, 2 / %r = iadd %a, %y
            but not before GFX9                  | polaris10 | 2 | 0 | %a = ishl %x, 2 / %r = iadd %a, %y
            RDNA reads two SGPRs                 | navi21    | 1 | 0 | %r = ffma %u, %v, %x
            GCN copies the second                | vega10    | 2 | 0 | %r = ffma %u, %v, %x
            an inline constant is no SGPR        | vega10    | 1 | 0 | %r = ffma %u, 4.0, %x
            64-bit sums take two                 | navi21    | 3 | 0 | %a = pack.64 %x, %y / %b = iadd.64 %a, %a / %c = unpack_low %b / %d = unpack_high %b / %r = ixor %c, %d
            quotient and remainder share work    | navi21    | 22 | 0 | %a = udiv %x, %y / %b = umod %x, %y / %r = isub %a, %b
            dead code is dropped                 | navi21    | 1 | 0 | %a = fsin %x / %r = fmul %x, %y
            with no scalar unit all is vector    | mobile-like | 2 | 0 | %a = imul %u, 3 / %r = isub %a, %x
            """)
    void selectsArithmetic(String behaviour, String gpu, int valu, int salu, String code) {
        Measurement bare = measure(gpu, "%r = inot %x");
        Measurement measured = measure(gpu, code);
        assertThat(measured.get(Figure.VALU) - (bare.get(Figure.VALU) - 1))
                .as("VALU")
                .isEqualTo(valu);
        assertThat(measured.get(Figure.SALU) - bare.get(Figure.SALU)).as("SALU").isEqualTo(salu);
    }

    @Test
    void sixteenBitOperationsGoInPairs() {
        String code = """
                %a = unpack_low.16 %x / %b = unpack_high.16 %x
                %c = fmul.16 %a, %a / %d = fmul.16 %b, %b
                %r = pack %c, %d
                """;
        assertThat(measure("vega10", code).get(Figure.VALU))
                .isEqualTo(measure("polaris10", code).get(Figure.VALU) - 1);
    }

    @ParameterizedTest
    @CsvSource({"%u, 0, 1", "%x, 4, 0"})
    void sixteenAdjacentDwordsAreOneScalarLoadOrFourVectorLoads(String offset, int vmem, int smem) {
        String loads = repeat(
                16, i -> "%l" + i + " = load buffer(set=0 binding=0) %out, " + offset + " base=" + 4 * i + " readonly");
        String sums = repeat(16, i -> "%s" + (i + 1) + " = fmin %s" + i + ", %l" + i);
        Measurement measured = measure(loads + "%s0 = inot %x\n" + sums + "%r = inot %s16");
        assertThat(measured.get(Figure.VMEM)).as("with the store").isEqualTo(vmem + 1);
        assertThat(measured.get(Figure.SMEM)).as("with the descriptor").isEqualTo(smem + 1);
    }

    @Test
    void aStoreKeepsLoadsOfWritableMemoryApart() {
        String code = """
                %a = load buffer(set=0 binding=0) %out, %y
                store buffer(set=0 binding=0) %out, %u, %a
                %r = load buffer(set=0 binding=0) %out, %y base=4
                """;
        assertThat(measure(code).get(Figure.VMEM)).isEqualTo(4);
    }

    @Test
    void storesToOnePlaceNeedTheDataOfTheLastAlone() {
        String store = "store buffer(set=0 binding=0) %out, %y, ";
        long once = measure(store + "%u / %r = inot %x").get(Figure.VALU);
        assertThat(measure(store + "%v / " + store + "%u / %r = inot %x").get(Figure.VALU))
                .isEqualTo(once);
    }

    @Test
    void aNonUniformDescriptorNeedsAWaterfallLoop() {
        String code =
                "%d = descriptor buffer(set=0 binding=1) INDEX nonuniform / %r = load buffer(set=0 binding=1) %d, %x";
        assertThat(measure(code.replace("INDEX", "%u")).get(Figure.BRANCHES)).isZero();
        assertThat(measure(code.replace("INDEX", "%y")).get(Figure.BRANCHES)).isOne();
    }

    @ParameterizedTest
    @CsvSource({"%u, false", "%y, true"})
    void aCounterIsDivergentAfterALoopThatLanesLeaveApart(String limit, boolean divergent) {
        String loop = """
                loop {
                  %i = phi 0, %next
                  %done = uge %i, LIMIT
                  if %done {
                    break
                  }
                  %next = iadd %i, 1
                }
                %count = phi %i
                %r = load buffer(set=0 binding=0) %out, %count readonly
                """;
        assertThat(measure(loop.replace("LIMIT", limit)).get(Figure.VMEM)).isEqualTo(divergent ? 2 : 1);
    }

    @Test
    void aDynamicallyIndexedArrayGoesToScratchOnlyIfItIsLarge() {
        String code = "store_var ARRAY %y, %x extent=LAST / %r = load_var ARRAY %x extent=LAST";
        assertThat(measure(code.replace("ARRAY", "$small").replace("LAST", "7")).get(Figure.SCRATCH))
                .isZero();
        assertThat(measure(code.replace("ARRAY", "$large").replace("LAST", "99"))
                        .get(Figure.SCRATCH))
                .isEqualTo(100 * 4 * 64);
    }

    /** Makes this many values, and only then reads them. */
    private static String crowded(int values) {
        return "%a0 = fmul %x, %y\n"
                + repeat(values - 1, i -> "%a" + (i + 1) + " = fmul %a" + i + ", %x")
                + "%b0 = inot %x\n"
                + repeat(values, i -> "%b" + (i + 1) + " = isub %b" + i + ", %a" + i)
                + "%r = inot %b" + values;
    }

    @Test
    void liveValuesTakeRegistersAndThenSpill() {
        // Beside the values, %x and the running difference are live.
        assertThat(measure(crowded(126)))
                .extracting(m -> m.get(Figure.VGPRS), m -> m.get(Figure.SPILL_VGPRS), m -> m.occupancy()
                        .maxWaves())
                .containsExactly(128L, 0L, 8);
        assertThat(measure(crowded(270)))
                .extracting(m -> m.get(Figure.VGPRS), m -> m.get(Figure.SPILL_VGPRS), m -> m.get(Figure.SCRATCH))
                .containsExactly(256L, 16L, 16L * 4 * 64);
    }

    @Test
    void aProfileAddsUpAndNamesWhatIsLiveAtThePeak() {
        Profile profile = Measurer.profile(parse(crowded(40)), GpuModels.load("navi21"));
        assertThat(profile.code().stream().mapToLong(Profile.Step::instrs).sum())
                .isEqualTo(profile.measurement().get(Figure.INSTRS));
        assertThat(profile.code().stream().mapToLong(Profile.Step::cycles).sum())
                .isEqualTo(profile.measurement().get(Figure.LATENCY));
        assertThat(profile.liveAtPeak())
                .filteredOn(live -> live.value().op().label().equals("fmul"))
                .hasSize(40);
    }

    private static String chainedLoads(int count) {
        return "%s0 = inot %x\n"
                + repeat(
                        count,
                        i -> "%l" + i + " = load buffer(set=0 binding=0) %out, %y base=" + 64 * i + " readonly\n%s"
                                + (i + 1) + " = fmin %s" + i + ", %l" + i + " exact")
                + "%r = inot %s" + count;
    }

    @Test
    void loadsOverlapAsFarAsTheRegistersOfTheTargetOccupancyAllow() {
        // Loads take 320 cycles. Two of the 32 VGPRs that cost no wave are kept free, and a few hold other values.
        assertThat(measure(chainedLoads(20)).get(Figure.LATENCY))
                .as("one batch and the store")
                .isBetween(2 * 320L, 3 * 320L);
        Measurement many = measure(chainedLoads(80));
        assertThat(many.get(Figure.VGPRS)).isEqualTo(32);
        assertThat(many.get(Figure.LATENCY)).as("at least three batches").isGreaterThan(4 * 320L);
    }

    @Test
    void aDependentInstructionWaitsForTheOneBefore() {
        String chain =
                "%a0 = inot %x\n" + repeat(100, i -> "%a" + (i + 1) + " = fmul %a" + i + ", %y") + "%r = inot %a100";
        long bare = measure("%a = inot %x / %r = inot %a").get(Figure.LATENCY);
        // On RDNA the second half of a wave starts a cycle late, and a result takes five. The descriptor's 30 are
        // hidden.
        assertThat(measure(chain).get(Figure.LATENCY) - bare).isBetween(600L - 40, 600L);
    }

    @Test
    void spilledSgprsGoToLanesOfAVgpr() {
        String values = "%a0 = imul %u, %v\n" + repeat(149, i -> "%a" + (i + 1) + " = imul %a" + i + ", %v");
        String sums = "%b0 = inot %a149\n" + repeat(150, i -> "%b" + (i + 1) + " = isub %b" + i + ", %a" + i);
        Measurement measured = measure(values + sums + "%r = inot %b150");
        assertThat(measured.get(Figure.VALU))
                .as("a write and a read for each beyond the 106")
                .isGreaterThanOrEqualTo(2 * (150 - 106));
        assertThat(measured.get(Figure.SCRATCH)).isZero();
    }

    private static Measurement measureVertex(String gpu, String code) {
        return Measurer.measure(
                IrParser.parse("shader vs\n%x = load input 0, 0 readonly\n" + code.replace("/", "\n")),
                GpuModels.load(gpu));
    }

    @Test
    void aCullingShaderComputesTwiceWhatPositionAndVaryingsShare() {
        String code = "%s = fsqrt %x / %p = fexp2 %s / store output(builtin=0) 0, 0, %p"
                + " / %t = frcp SOURCE / store output 0, 0, %t";
        for (String gpu : List.of("navi21", "vega10")) {
            long shared = measureVertex(gpu, code.replace("SOURCE", "%s")).get(Figure.VALU);
            long apart = measureVertex(gpu, code.replace("SOURCE", "%x")).get(Figure.VALU);
            assertThat(shared - apart).as(gpu).isEqualTo(gpu.equals("navi21") ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"vega10, true", "navi21, true", "navi31, false"})
    void thePositionLeavesEarlyUnlessAPrimitiveShaderDoesNotCull(String gpu, boolean early) {
        String chain = repeat(30, i -> "%t" + (i + 1) + " = fexp2 %t" + i);
        Shader shader = IrParser.parse("shader vs\n%t0 = load input 0, 0 readonly\n" + chain
                + "store output(builtin=0) 0, 0, %t0\nstore output 0, 0, %t30");
        String code = Measurer.profile(shader, GpuModels.load(gpu)).listing();
        assertThat(code.indexOf("\nexport") < code.lastIndexOf("v_fexp2"))
                .as(code)
                .isEqualTo(early);
    }

    @Test
    void onlyAShaderWithParametersSetsUpTheirStores() {
        long position =
                measureVertex("navi31", "store output(builtin=0) 0, 0, %x").get(Figure.SMEM);
        long parameter = measureVertex("navi31", "store output 0, 0, %x").get(Figure.SMEM);
        assertThat(parameter - position).isEqualTo(1);
    }

    @Test
    void aPositionIsComputedAsWrittenWhereFusingWouldRoundDifferently() {
        String code = "%p = fmul %x, %x @1 / %s = fadd %p, %x @2 / store OUTPUT 0, 0, %s / store output 0, 16, %x";
        for (String gpu : List.of("navi31", "vega10")) {
            long position = measureVertex(gpu, code.replace("OUTPUT", "output(builtin=0)"))
                    .get(Figure.VALU);
            long varying = measureVertex(gpu, code.replace("OUTPUT", "output")).get(Figure.VALU);
            assertThat(position - varying).as(gpu).isEqualTo(gpu.equals("navi31") ? 1 : 0);
        }
    }

    @Test
    void unrollingCostsInstructionsAndGainsLatency() {
        String loop = """
                loop {
                  %i = phi 0, %next
                  %sum = phi %x, %more
                  %done = uge %i, 24
                  if %done {
                    break
                  }
                  %at = imul %i, %y
                  %item = load buffer(set=0 binding=0) %out, %at readonly
                  %more = fadd %sum, %item
                  %next = iadd %i, 1
                }
                %r = phi %sum
                """;
        Measurement rolled = measure(loop);
        Shader shader = parse(loop);
        PassManager.run(shader, GpuModels.load("navi21"), Presets.named("default"), null);
        Measurement unrolled = Measurer.measure(shader, GpuModels.load("navi21"));

        assertThat(rolled.get(Figure.LOOPS)).isOne();
        assertThat(rolled.get(Figure.LATENCY))
                .as("the eight trips that RADV assumes, each waiting for its load")
                .isGreaterThan(8 * 320);
        assertThat(unrolled.get(Figure.LOOPS)).isZero();
        assertThat(unrolled.get(Figure.INSTRS)).isGreaterThan(rolled.get(Figure.INSTRS));
        assertThat(unrolled.get(Figure.LATENCY)).as("the loads overlap").isLessThan(3 * 320);
    }

    @Test
    void theHashIgnoresOriginsAndTheNumbersOfValuesAndVariables() {
        String code = "store_var $b 0, 1.0 / %v = load_var $b 0 ORIGIN / store output 0, 0, %v".replace("/", "\n");
        Shader one = IrParser.parse("var $b = 32\nvar $a = 32\n" + code.replace("ORIGIN", ""));
        Shader other = IrParser.parse("var $a = 32\nvar $b = 32\n" + code.replace("ORIGIN", "@1:61"));
        other.constant(32, 77);
        other.renumber();
        assertThat(Measurer.measure(other, GpuModels.load("navi21")).get(Figure.HASH))
                .isEqualTo(Measurer.measure(one, GpuModels.load("navi21")).get(Figure.HASH));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"%r = fmul %x, 3.5", "%r = fadd %x, 3.0", "%r = fmul %y, 3.0", "%r = fmul %x, 3.0 exact"})
    void theHashSeesAChangeThatMovesNoStatistic(String changed) {
        assertThat(measure(changed).get(Figure.HASH))
                .isNotEqualTo(measure("%r = fmul %x, 3.0").get(Figure.HASH));
    }
}
