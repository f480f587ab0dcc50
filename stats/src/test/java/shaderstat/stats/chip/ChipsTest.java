package shaderstat.stats.chip;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChipsTest {
    @Test
    void noNameStandsForTwoChips() {
        assertThat(Chips.all().stream().flatMap(chip -> chip.names().stream()))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z0-9_-]+"));
    }

    @ParameterizedTest
    @CsvSource({
        "AMD Radeon RX 6800 (RADV NAVI21), navi21",
        "Null hardware (RADV GFX1100), navi31",
        "AMD Radeon Vega 10 Graphics (RADV RAVEN), raven",
        "AMD Ryzen 7 (RADV RAVEN2), raven2",
        "NVIDIA GeForce GTX 750 (NVK GM107), gm107",
        "Turnip Adreno (TM) 750, a750",
        "Adreno (TM) 810, a810",
        "Apple M1 (G13G A0), m1",
        "Intel(R) Xe Graphics (TGL GT2), tgl",
        "V3D 7.1.7.0, v3d71",
        "NVK, ''",
        "llvmpipe, ''"
    })
    void aDevicesNameShowsItsChip(String device, String chip) {
        assertThat(Chips.ofDevice(device).map(Chip::name).orElse("")).isEqualTo(chip);
    }

    @Test
    void aCardsNameLeadsToItsChip() {
        assertThat(Chips.unknown("RTX-4090", List.of())).hasMessageEndingWith("; ad102 is the GeForce RTX 4090");
        assertThat(Chips.unknown("navi13", List.of()).candidates()).contains("navi31", "gfx1100");
    }
}
