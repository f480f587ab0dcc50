package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.ir.spirv.Decorations;
import shaderstat.ir.spirv.SpirvModule;

/** Writes a SPIR-V module whose one entry point is a single block. */
final class ModuleWriter {
    static final String ENTRY_POINT = "main";

    private static final int VERSION_1_3 = 0x10300;
    private static final int VERSION_1_4 = 0x10400;

    private final Set<Integer> capabilities = new TreeSet<>(Set.of(SpvCapabilityShader));
    private final List<Integer> variables = new ArrayList<>();
    private final List<Integer> modes = new ArrayList<>();
    private final List<Integer> decorations = new ArrayList<>();
    private final List<Integer> declarations = new ArrayList<>();
    private final List<Integer> code = new ArrayList<>();
    private final Map<List<Integer>, Integer> declared = new HashMap<>();
    private int nextId = 1;
    private final int function = nextId++;

    void capability(int capability) {
        capabilities.add(capability);
    }

    void mode(int mode, int... operands) {
        write(modes, SpvOpExecutionMode, join(operands, function, mode));
    }

    void decorate(int id, int member, int decoration, int... operands) {
        if (member == Decorations.WHOLE) {
            write(decorations, SpvOpDecorate, join(operands, id, decoration));
        } else {
            write(decorations, SpvOpMemberDecorate, join(operands, id, member, decoration));
        }
    }

    /** Equal types get one id, except for structures, which their decorations tell apart. */
    int type(int opcode, int... operands) {
        List<Integer> key = join(operands, opcode);
        Integer known = opcode == SpvOpTypeStruct ? null : declared.get(key);
        if (known != null) {
            return known;
        }
        declared.put(key, nextId);
        write(declarations, opcode, join(operands, nextId));
        return nextId++;
    }

    int uint() {
        return type(SpvOpTypeInt, 32, 0);
    }

    int float32() {
        return type(SpvOpTypeFloat, 32);
    }

    int array(int element, int length) {
        return type(SpvOpTypeArray, element, constant(length));
    }

    int constant(int value) {
        int type = uint();
        write(declarations, SpvOpConstant, List.of(type, nextId, value));
        return nextId++;
    }

    int variable(int storageClass, int type) {
        int pointer = type(SpvOpTypePointer, storageClass, type);
        write(declarations, SpvOpVariable, List.of(pointer, nextId, storageClass));
        variables.add(nextId);
        return nextId++;
    }

    int value(int opcode, int type, int... operands) {
        write(code, opcode, join(operands, type, nextId));
        return nextId++;
    }

    void store(int pointer, int value) {
        write(code, SpvOpStore, List.of(pointer, value));
    }

    SpirvModule finish(int executionModel) {
        int nothing = type(SpvOpTypeVoid);
        int signature = type(SpvOpTypeFunction, nothing);
        int label = nextId++;
        boolean mesh = capabilities.contains(SpvCapabilityMeshShadingEXT);
        List<Integer> all = new ArrayList<>(List.of(SpirvModule.MAGIC, mesh ? VERSION_1_4 : VERSION_1_3, 0, nextId, 0));
        for (int capability : capabilities) {
            write(all, SpvOpCapability, List.of(capability));
        }
        if (mesh) {
            write(all, SpvOpExtension, literal("SPV_EXT_mesh_shader"));
        }
        write(all, SpvOpMemoryModel, List.of(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
        List<Integer> entry = new ArrayList<>(List.of(executionModel, function));
        entry.addAll(literal(ENTRY_POINT));
        entry.addAll(variables);
        write(all, SpvOpEntryPoint, entry);
        all.addAll(modes);
        all.addAll(decorations);
        all.addAll(declarations);
        write(all, SpvOpFunction, List.of(nothing, function, 0, signature));
        write(all, SpvOpLabel, List.of(label));
        all.addAll(code);
        write(all, SpvOpReturn, List.of());
        write(all, SpvOpFunctionEnd, List.of());
        return SpirvModule.of(all.stream().mapToInt(Integer::intValue).toArray());
    }

    private static void write(List<Integer> section, int opcode, List<Integer> operands) {
        section.add((operands.size() + 1) << 16 | opcode);
        section.addAll(operands);
    }

    private static List<Integer> join(int[] rest, int... first) {
        List<Integer> words = new ArrayList<>();
        for (int[] part : List.of(first, rest)) {
            for (int word : part) {
                words.add(word);
            }
        }
        return words;
    }

    private static List<Integer> literal(String text) {
        return Arrays.stream(SpirvModule.literal(text)).boxed().toList();
    }
}
