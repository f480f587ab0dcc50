package shaderstat.reports.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.InputException;
import shaderstat.stats.name.Glob;

class RuleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Instrs>0.5%                    | TOTAL     | *      | Instrs      | 0.5 | true
            ' total : instr_cost > +.5 % ' | TOTAL     | *      | instr_cost  | 0.5 | true
            APP:Read Stalls>8              | APP       | *      | Read Stalls | 8   | false
            app=bloom*:(ss)>1%             | APP       | bloom* | (ss)        | 1   | true
            shader=a:b=c>d:VGPRs>0         | SHADER    | a:b=c>d | VGPRs      | 0   | false
            Lost>2                         | LOST      | *      | ''          | 2   | false
            unmatched>1%                   | UNMATCHED | *      | ''          | 1   | true
            """)
    void readsScopeNamesStatisticAndLimit(
            String text, Rule.Scope scope, String names, String statistic, double amount, boolean relative) {
        assertThat(Rule.parse(text, "--fail-on"))
                .extracting(Rule::scope, Rule::names, Rule::statistic, Rule::limit)
                .containsExactly(scope, names, statistic, new Limit(amount, relative));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Instrs          | a shell needs the quotes
            ''              | expected STATISTIC>LIMIT
            MaxWaves<1%     | worse by more than
            Instrs>=1       | worse by more than
            MaxWaves>-1%    | no minus sign
            Instrs>0,5%     | decimal point
            Instrs>NaN      | is not a limit
            Instrs>         | is not a limit
            >1              | expected one statistic
            Instrs>1,VALU>2 | expected one statistic
            ap:Instrs>1     | unknown scope 'ap'
            total=x:LDS>1   | a name goes with
            app=:LDS>1      | a name goes with
            app:lost>0      | takes no scope
            """)
    void refusesAMalformedRuleWithItsPlaceAndCause(String text, String cause) {
        assertThatThrownBy(() -> Rule.parse(text, "--fail-on"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("--fail-on '" + text + "': ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "*,a/b/fs,true",
        "a/*/fs,a/b/c/fs,true",
        "a/b,a/b/fs,false",
        "a*a,a,false",
        "*b*b*,abc,false",
        "a.c,abc,false"
    })
    void aStarIsTheOnlyWildcard(String pattern, String name, boolean matches) {
        assertThat(Glob.ofShaders(pattern).matches(name)).isEqualTo(matches);
    }
}
