package shaderstat.ir.spirv;

import java.nio.charset.StandardCharsets;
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
    private static final int LOCAL_SIZE = 17;
    private static final int OUTPUT_VERTICES = 26;
    private static final int LOCAL_SIZE_ID = 38;

    private final ModuleIndex index;
    private final Emitter emitter;
    private final Translation reading;
    private final long[] size = {1, 1, 1};
    private int outputVertices;

    private SpirvReader(SpirvModule module, Stage stage, Map<Integer, Long> specialization) {
        index = new ModuleIndex(module);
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
        return new SpirvReader(module, stage, specialization).read(entryPoint, stage, subgroupSize);
    }

    private Shader read(String name, Stage stage, int subgroupSize) {
        Instruction entryPoint = entryPoint(name, stage);
        int function = entryPoint.operand(1);
        readModes(function, stage);
        declareOutputs(entryPoint, name);
        reading.flow.function(function, null);
        if (stage != Stage.GS) {
            emitter.builder.from(new Origin(Spv.STORE, null, 0));
            reading.globals.storeOutputs();
        }
        reading.memory.markReadOnlyLoads();
        int sharedBytes = reading.globals.sharedBytes();
        if (reading.globals.zeroesShared()) {
            SharedZeroing.prepend(emitter.shader, size[0] * size[1] * size[2], sharedBytes);
        }
        emitter.shader.setInfo(new ShaderInfo(
                stage, (int) size[0], (int) size[1], (int) size[2], sharedBytes, outputVertices, subgroupSize));
        return emitter.shader;
    }

    private Instruction entryPoint(String name, Stage stage) {
        for (Instruction in : index.entryPoints) {
            if (Stage.ofExecutionModel(in.operand(0)).orElse(null) == stage
                    && in.string(2).equals(name)) {
                return in;
            }
        }
        throw ShaderException.invalid("the module has no " + stage.label() + " entry point named " + name);
    }

    private void readModes(int function, Stage stage) {
        for (Instruction mode : index.executionModes) {
            int kind = mode.operand(0) == function ? mode.operand(1) : -1;
            if (kind == OUTPUT_VERTICES) {
                outputVertices = Math.max(0, mode.operand(2));
            }
            for (int axis = 0; axis < 3 && (kind == LOCAL_SIZE || kind == LOCAL_SIZE_ID); axis++) {
                int operand = mode.operand(2 + axis);
                size[axis] = kind == LOCAL_SIZE ? operand : reading.values.constant(operand);
            }
        }
        // A constant that is decorated as the workgroup's size overrides the modes.
        for (int i = 0; i < index.builtInIds.size() && stage.hasWorkgroups(); i++) {
            int id = index.builtInIds.get(i);
            if (index.decorations.value(id, Decoration.BUILT_IN) == BuiltIn.WORKGROUP_SIZE
                    && !reading.values.isPointer(id)) {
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
    private void declareOutputs(Instruction entryPoint, String name) {
        int firstInterface = 3 + name.getBytes(StandardCharsets.UTF_8).length / 4;
        for (int i = firstInterface; i < entryPoint.count(); i++) {
            Instruction variable = index.definition(entryPoint.operand(i));
            if (variable.opcode() == Spv.VARIABLE && variable.operand(2) == StorageClass.OUTPUT) {
                reading.values.type(entryPoint.operand(i));
            }
        }
    }
}
