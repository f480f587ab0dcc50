package shaderstat.corpus.job;

import java.util.Map;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/**
 * What a compiler needs for one stage.
 *
 * @param specialization the raw bits of each specialized constant, zero-extended, by constant id in ascending order
 * @param requiredSubgroupSize 0 where the compiler may choose
 */
public record StageInput(
        Stage stage,
        SpirvModule module,
        String entryPoint,
        Map<Integer, Long> specialization,
        int requiredSubgroupSize) {}
