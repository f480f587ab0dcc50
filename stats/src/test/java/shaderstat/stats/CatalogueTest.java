package shaderstat.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.stats.Runs.CATALOGUE;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.Statistic.Direction;
import shaderstat.stats.Statistic.Kind;

class CatalogueTest {
    @ParameterizedTest
    @CsvSource({
        "instr_cost, InstrCost, LOWER",
        "INSTRS, Instrs, LOWER",
        "Subgroups per SIMD, MaxWaves, HIGHER",
        "loops_unrolled, LoopsUnrolled, NEITHER",
        "VMEM, VMEM, LOWER",
        "VMEM Score, VMEMScore, HIGHER",
        "SEND Count, Sends, LOWER",
        "Estimated cycles stalled on SS, (ss)-stall, LOWER",
        "Thread Count, Threads, HIGHER",
        "Load/store, LoadStore, LOWER",
        "Max warps/SM, MaxWarps, HIGHER",
        "SLM Size, SLM, LOWER",
        "Preamble instructions, PreambleInstrs, LOWER",
        "Something new, Something new, LOWER"
    })
    void aSpellingGivesItsShortNameAndDirection(String spelling, String name, Direction direction) {
        assertThat(CATALOGUE.statistic(spelling))
                .extracting(Statistic::name, Statistic::direction)
                .containsExactly(name, direction);
    }

    @Test
    void onlyMeasuresAndTheCodeHashMakeAShaderAffected() {
        assertThat(List.of("Instrs", "Hash", "LoopCost", "Subgroup size", "Driver pipeline hash", "PSO duration (ns)"))
                .filteredOn(name -> CATALOGUE.statistic(name).affects())
                .containsExactly("Instrs", "Hash");
    }

    @Test
    void aUsersDirectionHoldsForEverySpelling() {
        Catalogue changed = CATALOGUE.with("Instrs", Direction.HIGHER, Kind.MEASURE, List.of("ops"));

        assertThat(changed.statistic("Instruction Count")).isEqualTo(changed.statistic("OPS"));
        assertThat(changed.statistic("ops").direction()).isEqualTo(Direction.HIGHER);
        assertThat(CATALOGUE.statistic("Instrs").direction()).isEqualTo(Direction.LOWER);
    }

    @ParameterizedTest
    @CsvSource({
        "Vertex Shader, vs",
        "Vertex + Tessellation Control Shaders, vs_tcs",
        "vertex + tessellation control, vs_tcs",
        "Tessellation Evaluation + Geometry Shaders, tes_gs",
        "GS Copy Shader, gs_copy",
        "Binning VS, binning_vs",
        "TCS, tcs",
        "SIMD16 fragment, fs_simd16",
        "Mesh Shader, mesh",
        "IDVS Position, idvs_position"
    })
    void anExecutableGetsItsShortStageName(String executable, String stage) {
        assertThat(Stages.shortName(executable)).isEqualTo(stage);
    }
}
