package shaderstat.stats.chip;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Statistic;
import shaderstat.stats.TableBuilder;

public class VendorFiguresTest {
    /** A run of one shader, from figures such as {@code VGPRs=24 Subgroup_size=32}. */
    public static Run run(String backend, String gpu, String figures) {
        TableBuilder table = new TableBuilder().row("app", "a.comp", "cs");
        for (String figure : figures.split(" ", -1)) {
            String[] parts = figure.split("=", -1);
            table.set(table.column(Catalogue.standard().statistic(parts[0])), Long.parseLong(parts[1]));
        }
        RunInfo.Compiler compiler = RunInfo.Compiler.of(backend, gpu);
        return new Run(
                new RunInfo(
                        "r",
                        Instant.EPOCH,
                        compiler,
                        RunInfo.Corpus.UNKNOWN,
                        RunInfo.Origin.UNKNOWN,
                        RunInfo.Shard.WHOLE),
                table.build());
    }

    @ParameterizedTest
    @CsvSource({
        "vulkan, navi31, Subgroups_per_SIMD=16 Subgroup_size=32, Occupancy, 100",
        "vulkan, navi31, Subgroups_per_SIMD=16 Subgroup_size=64, Occupancy, 50",
        "vulkan, navi10, Subgroups_per_SIMD=30 Subgroup_size=64, occupancy, 75",
        "vulkan, vega10, Subgroups_per_SIMD=4 Subgroup_size=64, Occupancy, 40",
        "opengl, navi21, Max_Waves=8, Occupancy, 50",
        "vulkan, ad102, Max_warps/SM=16, Occupancy, 33.33",
        "vulkan, tu102, Max_warps/SM=16, Occupancy, 50",
        "vulkan, a750, Max_Waves_Per_Core=12, Occupancy, 75",
        "vulkan, m1, Threads=512, Occupancy, 50",
        "vulkan, navi31, SGPRs=108 VGPRs=24, Registers, 24",
        "vulkan, ad102, Number_of_GPRs=40, Registers, 40",
        "vulkan, a750, Registers_used=7 Half-registers_used=2, Registers, 7",
        "vulkan, tgl, GRF_registers=128 Max_live_registers=51, Registers, 51",
        "vulkan, navi31, Spilled_SGPRs=2 Spilled_VGPRs=3, Spills, 5",
        "vulkan, ad102, Spills_to_memory=4 Spills_to_reg=9, Spills, 4",
        "vulkan, a750, STP_Count=6 LDP_Count=8, Spills, 6"
    })
    void oneNameMeansEachVendorsOwnFigure(String backend, String gpu, String figures, String name, double value) {
        assertThat(VendorFigures.find(run(backend, gpu, figures), name).value(0))
                .isEqualTo(value);
    }

    @Test
    void occupancyIsNotGuessedForAnUnknownChip() {
        Run run = run("fossilize", "", "MaxWaves=16");

        assertThat(VendorFigures.find(run, "Occupancy")).isNull();
        assertThat(VendorFigures.whyAbsent(run, "Occupancy")).contains("--gpu");
    }

    @ParameterizedTest
    @CsvSource({
        "SENDs=1 Subgroup_size=16, Subgroup size, Subgroup size, HIGHER, true",
        "VGPRs=1 Subgroup_size=64, Subgroup size, SubgroupSize, NEITHER, false",
        "Load/store=1 Registers_used=32, Registers used, Registers used, LOWER, true",
        "STP_Count=1 Registers_used=32, Registers used, Full, LOWER, true",
        "VRT_threads=10, vrt threads, VRT threads, HIGHER, true"
    })
    void aNameMeansWhatItDoesForItsDriver(
            String figures, String typed, String name, Statistic.Direction direction, boolean compared) {
        assertThat(VendorFigures.find(run("fossilize", "", figures), typed).statistic())
                .extracting(Statistic::name, Statistic::direction, Statistic::affects)
                .containsExactly(name, direction, compared);
    }
}
