package shaderstat.passes.revision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.text.IrPrinter;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.stats.InputException;
import shaderstat.stats.toml.TomlTable;

class RuleReaderTest {
    private static Revision read(String keys) {
        return RevisionReader.read("mine", TomlTable.parse("mine.toml", "passes = ['simplify', 'dead-code']\n" + keys));
    }

    /** The rule stands on the file's fourth line. */
    private static Revision adding(String rule) {
        return read("rules = [\n  '(iadd a (inot a)) -> -1',\n  '" + rule + "',\n]");
    }

    private static String compile(Revision revision, String operations) {
        Shader shader =
                IrParser.parse("%x = load input 0, 0\n%y = load input 0, 4\n" + operations + "\nstore shared 0, 0, %r");
        PassManager.run(shader, GpuModels.load("navi21"), revision, null);
        return IrPrinter.print(shader);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "~(fadd (fmul a b) (fmul a c)) -> (fmul a (fadd b c))",
                "~round (fmul (frcp a) (frcp a)) -> (frcp (fmul a a))",
                "~(fmul (fexp2 a) (fexp2 b)) -> (fexp2 (fadd a b))",
                "~(fadd (fmul a b) c) -> (ffma a b c)",
                "~(fmul (frcp a) (frcp b)) -> (frcp (fmul a b))",
                "(fadd a a) -> (fmul a 2.0)",
                "(imul a 256) -> (ishl a 8)",
                "(inot (iadd a -1)) -> (ineg a)",
                "(ushr (ushr a:32 #b) #c) -> (ushr a (iadd b c)) if (ult b 16) and (ult c 16)",
                "(ishr a:32 b) -> (ushr a b) if (ige (bound a) 0)"
            })
    void aRightRuleIsTakenAndSurvivesBeingStored(String rule) {
        Revision revision = adding(rule);
        assertThat(revision.rules().added().get(1).text()).isEqualTo(rule);
        assertThat(RevisionReader.read("again", TomlTable.parse("run", revision.toToml()))
                        .rules())
                .isEqualTo(revision.rules());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~(fadd (fmul a b) (fneg (fmul a c))) -> (fmul a (fadd b c)) | the pattern gives
            ~(fsqrt (fmul a a)) -> a                                    | with a = -
            (idiv a ^b) -> (ishr a (find_lsb b))                        | the pattern gives
            (fadd a 0.0) -> a                                           | with a = -0.0 the pattern gives 0.0, and the result -0.0
            (ilt a (iadd a 1)) -> -1                                    | with a = 0x7fffffff the pattern gives false
            (ushr (imul a 2) 1) -> a                                    | the pattern gives
            (ilt (iabs a) 0) -> 0                                       | with a = 0x80000000
            (ishl (ishl a #b) #c) -> (ishl a (iadd b c))                | the pattern gives
            (ushr a:32 32) -> 0                                         | the pattern gives
            (feq a a) -> -1                                             | with a = NaN
            (select (flt a b) a b) -> (fmin a b)                        | the pattern gives
            ~round (fmul a 0.0) -> 0.0                                  | the pattern gives NaN
            (ishl a (iand b 31)) -> (ishl a b)                          | with a:64 =
            (u2u (u2u a)) -> a                                          | a
            (ieq a b) -> (isub a b)                                     | sizes after the arrow do not fit
            ~(fmin a 100.0) -> a                                        | and the result
            ~(fmul a 1.01) -> a                                         | the pattern gives
            (ieq a:32 0x12345678) -> 0                                  | with a = 0x12345678
            (iadd a #b) -> a if (ine b b)                               | could not be checked
            """)
    void aWrongRuleIsRefusedWithACounterexample(String rule, String counterexample) {
        assertThatThrownBy(() -> adding(rule))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("mine.toml:4: " + rule + " is wrong: ")
                .hasMessageContaining(counterexample);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            (fad a b) -> a                     | unknown operation 'fad'
            (fadd a) -> a                      | 'fadd' takes 2 operands, not 1
            (fadd a b -> a                     | the bracket of 'fadd' is not closed
            (fadd a b) a                       | expected '->'
            (fadd a b) ->                      | it ends where an operand should follow
            (fadd a b) -> c                    | 'c' is not in the pattern
            (fadd x b) -> b                    | expected a variable from a to h
            (fadd a:24 b) -> a                 | the size in 'a:24'
            (fadd a 1.2.3) -> a                | '1.2.3' is no number
            (fadd a b) -> a)                   | ')' follows the end
            a -> a                             | a pattern must be an operation
            (fsub a b) -> a                    | write (fadd a (fneg b))
            (fmul a 2e0) -> a                  | is wrong
            (load a b) -> a                    | unknown operation 'load'
            (iadd a b) -> a if (ieq b 0)       | the pattern needs '#b'
            (fabs a) -> a if (whole a)         | needs a '~'
            """)
    void aMistakeGetsItsFileLineAndCause(String rule, String cause) {
        assertThatThrownBy(() -> adding(rule))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("mine.toml:4: ")
                .hasMessageContaining(cause);
    }

    @Test
    void rulesThatUndoEachOtherAreNamed() {
        assertThatThrownBy(() -> adding("(iadd a b) -> (iadd b a)"))
                .hasMessageContaining("this rule rewrites for ever: (iadd a b) -> (iadd b a) (mine.toml:4)");
        assertThatThrownBy(() -> adding("(isub a b) -> (iadd a (ineg b))"))
                .hasMessageContainingAll("these rules rewrite for ever", "(iadd a (ineg b)) -> (isub a b) (rules.txt:");
    }

    @Test
    void aCircleThatOnlyAShaderSetsOffIsStoppedThere() {
        Revision revision = adding("(umin a #b) -> (umin (umin a b) b) if (ieq b 77)");
        assertThat(compile(revision, "%r = umin %x, 76")).contains("umin");
        assertThatThrownBy(() -> compile(revision, "%r = umin %x, 77"))
                .isInstanceOf(ShaderException.class)
                .hasMessageContainingAll("for ever", "mine.toml:4");
    }

    @Test
    void anAddedRuleAppliesAndOneLeftOutDoesNot() {
        String both = "%n = inot %x\n%s = iadd %n, %x\n%r = imul %y, %s";
        assertThat(compile(read(""), both)).contains("iadd");
        assertThat(compile(read("rules = '(iadd a (inot a)) -> -1'"), both))
                .contains("ineg")
                .doesNotContain("iadd");
        assertThat(compile(read("rules = '(iadd a (inot a)) -> -1'\nwithout-rules = ['( imul a  -1 )']"), both))
                .contains("imul");
        assertThatThrownBy(() -> read("without-rules = ['(imul a 7)']"))
                .hasMessageStartingWith("mine.toml:2: there is no rule (imul a 7)");
    }
}
