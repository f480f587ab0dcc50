package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shaderstat.corpus.Corpus;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.runner.Progress;
import shaderstat.harness.verify.CheckingBackend;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.algebra.RuleSet;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;
import shaderstat.reports.verify.Verification;

class VerifyCommandTest {
    /** Gives each of the three passes something to do. */
    private static final String EXERCISE = """
            #version 450
            #extension GL_KHR_memory_scope_semantics : require
            layout(local_size_x = 8) in;
            layout(binding = 1) buffer Other { uint flag; uint message; float real[]; };
            layout(binding = 0) buffer Data { uint values[]; };
            shared uint tile[16];
            void main() {
                uint lane = gl_LocalInvocationID.x;
                uint a = values[lane];
                uint b = 1;
                for (uint i = 0; i < 4; i++) {
                    if ((a & 3) == i) continue;
                    b = b * 3 + a;
                }
                uint x = b;
                uint y = lane;
                for (uint i = 0; i < 3; i++) {
                    uint old = x;
                    x = y;
                    y = old;
                }
                tile[lane + 8] = x * 5 + y;
                barrier();
                values[lane] = tile[(lane ^ 1) - 4 + 12];
                values[lane + 8] = tile[max(int(lane) - 4, -2) + 10];
                uint before = message;
                atomicLoad(flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
                values[lane + 16] = message - before;
                precise float rounded = (real[lane] + 8388608.0) - 8388608.0;
                real[lane + 8] = rounded;
            }
            """;

    private static final String ENDLESS = """
            #version 450
            layout(binding = 0) buffer Data { uint count; };
            void main() { while ((count | 1) != 0) count++; }
            """;

    @TempDir
    Path dir;

    @Test
    void soundPassesAreSaidToBeSoAndWhatWasNotJudgedIsCounted() throws IOException {
        Corpora corpora = new Corpora(dir).withFive();
        corpora.write("shaders/a/exercise.comp", EXERCISE);
        corpora.write("shaders/a/endless.comp", ENDLESS);
        Cli verify = corpora.compile("verify");
        assertThat(verify.exit()).as(verify.err()).isZero();
        assertThat(verify.out())
                .startsWith("default on navi21: judged 6 of 7 shaders (85.7%), 0 mismatches")
                .contains("1  no input lets it end", "a/endless.comp/cs");
    }

    @Test
    void aCorpusInWhichNothingIsJudgedDoesNotPass() throws IOException {
        Corpora corpora = new Corpora(dir);
        corpora.write("shaders/a/broken.spv", "not SPIR-V");
        Cli verify = corpora.compile("verify");
        assertThat(verify.exit()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(verify.err()).contains("no shader could be judged");
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedFaultIsCaughtAndItsPassIsNamed(PlantedFault fault) throws IOException {
        Path file = new Corpora(dir).write("shaders/a/exercise.comp", EXERCISE);
        Path gpu = new Corpora(dir)
                .write("nowrap.toml", "extends = 'navi21'\noffsets.shared = { max = 65535, wrap = false }");
        BuiltinSetup sound = BuiltinSetup.of(gpu.toString(), Presets.named("default"));
        StringWriter out = new StringWriter();
        try (Corpus corpus = Corpus.scan(List.of(file), List.of(), List.of())) {
            Progress silent = Progress.on(new PrintWriter(out));
            assertThat(VerifyCommand.exitCode(List.of(CheckingBackend.verify(corpus.jobs(), sound, 0, 1, silent))))
                    .isZero();
            Verification result =
                    CheckingBackend.verify(corpus.jobs(), sound.with(fault.plantIn(sound.revision())), 0, 1, silent);
            result.print(new PrintWriter(out), false);
            assertThat(VerifyCommand.exitCode(List.of(result))).as("%s", out).isEqualTo(ExitCode.CHECK_FAILED);
        }
        assertThat(out.toString()).contains("exercise.comp/cs: after " + fault.pass + ", " + fault.symptom);
    }

    @Test
    void aWrongInexactRuleIsAMismatch() throws IOException {
        Path file = new Corpora(dir).write("shaders/a/factor.comp", """
                #version 450
                layout(binding = 0) buffer Data { float x, y, z; };
                void main() { x = x * y - x * z; }
                """);
        // A revision file could not hold it, so it stands for a line of the shipped table.
        RewriteRule wrong =
                RewriteRule.parse("~(fadd (fmul a b) (fneg (fmul a c))) -> (fmul a (fadd b c))", "rules.txt:7");
        Revision usual = Presets.named("default");
        Revision revision =
                new Revision("wrong", "", usual.steps(), usual.options(), new RuleSet(List.of(wrong), List.of()));
        StringWriter out = new StringWriter();
        try (Corpus corpus = Corpus.scan(List.of(file), List.of(), List.of())) {
            CheckingBackend.verify(
                            corpus.jobs(), BuiltinSetup.of("navi21", revision), 0, 1, Progress.on(new PrintWriter(out)))
                    .print(new PrintWriter(out), false);
        }
        assertThat(out.toString())
                .contains("after simplify, the rule " + wrong + " (rules.txt:7) is wrong: with a = ", "1 mismatch");
    }

    @Test
    void theSharedShadersKeepTheirMeaning() {
        // All of them take a minute, so by default this takes one project, whose shaders are of many kinds.
        String files = System.getProperty("shaderstat.include", "vulkan-samples/**");
        Cli verify = Cli.run("verify", Corpora.sharedSpirv(), "--gpu", "navi21", "--include", files);
        assertThat(verify.exit()).as(verify.out()).isZero();
        assertThat(verify.out()).containsPattern("shaders \\((9\\d|100)\\.\\d%\\), 0 mismatches");
    }
}
