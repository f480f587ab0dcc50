package shaderstat.corpus.shaderc;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.Instruction;
import shaderstat.ir.spirv.ModuleIndex;
import shaderstat.ir.spirv.SpirvModule;

/** Makes the ray-tracing shader of what glslang compiled from a {@link RaySource}, by replacing its stand-ins. */
final class RayModule {
    private static final int ID_BOUND_WORD = 3;

    private final SpirvModule module;
    private final ModuleIndex index;
    private final Map<Integer, String> names;
    private final IntStream.Builder out = IntStream.builder();

    /** The stand-ins for variables that the code uses. They are only ever loaded and stored whole. */
    private final Map<Integer, String> variables = new TreeMap<>();

    private int nextId;
    private int lastStored;

    private RayModule(SpirvModule module) {
        this.module = module;
        this.index = ModuleIndex.scan(module);
        this.names = index.names();
        this.nextId = module.idBound();
    }

    static int[] of(int[] compute, Stage stage, String entryPoint) {
        RayModule ray = new RayModule(SpirvModule.of(compute));
        List<Instruction> instructions = ray.instructions();
        instructions.forEach(ray::noteVariable);
        Arrays.stream(compute, 0, SpirvModule.HEADER_WORDS).forEach(ray.out);
        instructions.stream()
                .filter(each -> each.opcode() == SpvOpCapability)
                .forEach(each -> ray.write(SpvOpCapability, each.operand(0)));
        ray.write(SpvOpCapability, SpvCapabilityRayTracingKHR);
        ray.write(SpvOpExtension, SpirvModule.literal("SPV_KHR_ray_tracing"));
        for (Instruction instruction : instructions) {
            ray.rewrite(instruction, stage, entryPoint);
        }
        int[] words = ray.out.build().toArray();
        words[ID_BOUND_WORD] = ray.nextId;
        return words;
    }

    private List<Instruction> instructions() {
        List<Instruction> instructions = new ArrayList<>();
        for (int at = SpirvModule.HEADER_WORDS; at < module.words().length; at = module.next(at)) {
            instructions.add(index.at(at));
        }
        return instructions;
    }

    private void noteVariable(Instruction instruction) {
        int opcode = instruction.opcode();
        int pointer = opcode == SpvOpLoad ? instruction.operand(2) : opcode == SpvOpStore ? instruction.operand(0) : 0;
        String name = names.getOrDefault(pointer, "");
        if (name.startsWith(RaySource.STORAGE) || name.startsWith(RaySource.BUILT_IN)) {
            variables.put(pointer, name);
        }
    }

    private void rewrite(Instruction instruction, Stage stage, String entryPoint) {
        int opcode = instruction.opcode();
        int[] operands = IntStream.range(0, instruction.count())
                .map(instruction::operand)
                .toArray();
        switch (opcode) {
            case SpvOpCapability -> {}
            case SpvOpEntryPoint -> {
                int[] start = join(new int[] {stage.executionModel(), operands[1]}, SpirvModule.literal(entryPoint));
                write(
                        opcode,
                        join(
                                start,
                                Arrays.copyOfRange(
                                        operands,
                                        2 + SpirvModule.literal(RaySource.ENTRY_POINT).length,
                                        operands.length)));
            }
            case SpvOpExecutionMode -> {}
            case SpvOpTypeVoid -> {
                // The first type, and so the end of the decorations.
                variables.forEach((id, name) -> {
                    if (name.startsWith(RaySource.BUILT_IN)) {
                        write(SpvOpDecorate, id, SpvDecorationBuiltIn, number(name));
                    }
                });
                write(opcode, operands);
            }
            case SpvOpTypeImage -> {
                boolean isScene = operands[4] == 1 && operands[5] == 1;
                write(
                        isScene ? SpvOpTypeAccelerationStructureKHR : opcode,
                        isScene ? new int[] {operands[0]} : operands);
            }
            case SpvOpVariable -> declare(operands);
            case SpvOpFunctionCall -> call(operands);
            default -> {
                lastStored = opcode == SpvOpStore && variables.containsKey(operands[0]) ? operands[0] : lastStored;
                write(opcode, operands);
            }
        }
    }

    private void declare(int[] operands) {
        String name = variables.get(operands[1]);
        if (name == null) {
            write(SpvOpVariable, operands);
            return;
        }
        int storage = name.startsWith(RaySource.BUILT_IN) ? SpvStorageClassInput : number(name);
        int pointer = nextId++;
        write(SpvOpTypePointer, pointer, storage, index.definition(operands[0]).operand(2));
        write(SpvOpVariable, pointer, operands[1], storage);
    }

    /** The payload is the variable that was filled just before the call. */
    private void call(int[] operands) {
        String function = names.getOrDefault(operands[2], "");
        int[] arguments = join(Arrays.copyOfRange(operands, 3, operands.length), new int[] {lastStored});
        if (function.startsWith(RaySource.TRACE + "(")) {
            write(SpvOpTraceRayKHR, arguments);
        } else if (function.startsWith(RaySource.CALL + "(")) {
            write(SpvOpExecuteCallableKHR, arguments);
        } else {
            write(SpvOpFunctionCall, operands);
        }
    }

    private static int number(String name) {
        return Integer.parseInt(name.split("_", -1)[2]);
    }

    private void write(int opcode, int... operands) {
        out.add((operands.length + 1) << 16 | opcode);
        Arrays.stream(operands).forEach(out);
    }

    private static int[] join(int[] first, int[] second) {
        return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }
}
