package shaderstat.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordedVariablesTest {
    private static Map<String, String> recorded(String name, String value) {
        return new RunInfo.Compiler("vulkan", "", "", "", "", "", Map.of(name, value), Map.of()).environment();
    }

    @ParameterizedTest
    @CsvSource({
        "CI_JOB_TOKEN, word, false",
        "AMD_PW, word, false",
        "RADV_MY_OWN, word, false",
        "MESA_UPLOAD_URL, https://example.org/?sig=word, false",
        "radv_upload_token, word, false",
        "ACO_DEBUG, 'nosched,novn', true",
        "IR3_SHADER_DEBUG, nopreamble, true",
        "radv_invariant_geom, true, true",
        "LD_LIBRARY_PATH, /opt/mesa/lib, true"
    })
    void aRunKeepsTheValuesOfKnownSettingsOnly(String name, String value, boolean kept) {
        assertThat(recorded(name, value).get(name).contains(value)).isEqualTo(kept);
    }

    @Test
    void aHiddenValueStillTellsThatItDiffered() {
        String first = recorded("AMD_PW", "one").get("AMD_PW");
        String second = recorded("AMD_PW", "two").get("AMD_PW");

        assertThat(recorded("AMD_PW", first)).containsEntry("AMD_PW", first);
        assertThat(second).isNotEqualTo(first);
        assertThat(RecordedVariables.change("AMD_PW", first, second)).isEqualTo("AMD_PW: another value");
    }

    @Test
    void aHiddenValueIsUsedAgainOnlyWhereTheEnvironmentStillHasIt() {
        Map<String, String> recorded = recorded("RADV_MY_OWN", "4");

        assertThat(RecordedVariables.restore(recorded, Map.of("RADV_MY_OWN", "4")))
                .containsEntry("RADV_MY_OWN", "4");
        assertThat(RecordedVariables.restore(recorded, Map.of("RADV_MY_OWN", "8")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "/home/a b/mesa/lib:/opt/x/, lib:x/",
        "C:\\Users\\a\\icd.json, icd.json",
        "build/icd.json, build/icd.json"
    })
    void aReportShowsNoAbsolutePath(String value, String shown) {
        assertThat(RecordedVariables.shown("VK_DRIVER_FILES", value)).isEqualTo(shown);
    }
}
