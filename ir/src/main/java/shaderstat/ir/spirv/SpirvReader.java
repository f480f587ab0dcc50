package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.Map;
import shaderstat.ir.Instr;
import shaderstat.ir.Origin;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;

/**
 * Reads one entry point of a SPIR-V module into the IR.
 *
 * <p>The lowerings that every compiler does in the same way happen on the way in, so that the IR never holds what they
 * would remove: calls are inlined, returns and switches become {@code if}s, composites become scalars, and pointers
 * become a space and an offset. Variables, continue constructs and array indices are left for the passes.
 */
public final class SpirvReader {
    private final ModuleIndex index;
    private final Emitter emitter;
    private final Translation reading;
    private final long[] size = {1, 1, 1};
    private int outputVertices;

    private SpirvReader(ModuleIndex index, Stage stage, Map<Integer, Long> specialization) {
        this.index = index;
        emitter = new Emitter(new Shader(ShaderInfo.of(stage)));
        reading = new Translation(index, emitter, specialization);
    }

    /**
     * Throws {@link ShaderException} for a module that is invalid, or that uses what the IR cannot represent.
     *
     * @param specialization the raw bits of specialization constants, by their ids
     * @param subgroupSize the size that the pipeline requires, or 0
     */
    public static Shader read(
            SpirvModule module, String entryPoint, Stage stage, Map<Integer, Long> specialization, int subgroupSize) {
        ModuleIndex index = ModuleIndex.scan(module);
        index.requireKnownDeclarations();
        return new SpirvReader(index, stage, specialization).read(entryPoint, stage, subgroupSize);
    }

    private Shader read(String name, Stage stage, int subgroupSize) {
        ModuleIndex.Entry entry = index.entry(name, stage);
        readModes(entry, stage);
        declareOutputs(entry);
        reading.flow.function(entry.function(), null);
        if (stage != Stage.GS) {
            emitter.builder.from(new Origin(SpvOpStore, null, 0));
            reading.globals.storeOutputs();
        }
        reading.order.markReadOnlyLoads();
        int sharedBytes = reading.globals.sharedBytes();
        if (reading.globals.zeroesShared()) {
            SharedZeroing.prepend(emitter.shader, size[0] * size[1] * size[2], sharedBytes);
        }
        emitter.shader.setInfo(new ShaderInfo(
                stage, (int) size[0], (int) size[1], (int) size[2], sharedBytes, outputVertices, subgroupSize));
        return emitter.shader;
    }

    private void readModes(ModuleIndex.Entry entry, Stage stage) {
        for (Instruction mode : entry.modes()) {
            int kind = mode.operand(1);
            emitter.floats.readMode(mode, reading);
            if (kind == SpvExecutionModeOutputVertices) {
                outputVertices = Math.max(0, mode.operand(2));
            }
            for (int axis = 0;
                    axis < 3 && (kind == SpvExecutionModeLocalSize || kind == SpvExecutionModeLocalSizeId);
                    axis++) {
                int operand = mode.operand(2 + axis);
                size[axis] = kind == SpvExecutionModeLocalSize ? operand : reading.values.constant(operand);
            }
        }
        // A constant that is decorated as the workgroup's size overrides the modes.
        for (int i = 0; i < index.constantIds.size() && stage.hasWorkgroups(); i++) {
            int id = index.constantIds.get(i);
            if (index.decorations.value(id, SpvDecorationBuiltIn) == SpvBuiltInWorkgroupSize) {
                Instr[] row = reading.values.row(id);
                for (int axis = 0; axis < Math.min(3, row.length); axis++) {
                    size[axis] = row[axis].imm();
                }
            }
        }
        for (long extent : size) {
            if (extent <= 0 || extent > 1 << 16) {
                throw ShaderException.invalid("a side of its workgroup is " + extent);
            }
        }
    }

    /** A geometry shader may emit a vertex before it first names an output, so all are declared at the start. */
    private void declareOutputs(ModuleIndex.Entry entry) {
        for (int id : entry.variables()) {
            Instruction variable = index.definition(id);
            if (variable.opcode() == SpvOpVariable && variable.operand(2) == SpvStorageClassOutput) {
                reading.values.type(id);
            }
        }
    }
}
