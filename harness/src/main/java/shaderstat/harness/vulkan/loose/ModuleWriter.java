package shaderstat.harness.vulkan.loose;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.Spv;

/** Writes a SPIR-V module whose one entry point is a single block. */
final class ModuleWriter {
    static final String ENTRY_POINT = "main";

    private static final int VERSION_1_3 = 0x10300;
    private static final int VERSION_1_4 = 0x10400;

    private final Set<Integer> capabilities = new TreeSet<>(Set.of(Capability.SHADER));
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
        write(modes, Spv.EXECUTION_MODE, join(operands, function, mode));
    }

    void decorate(int id, int member, int decoration, int... operands) {
        if (member == Reflection.WHOLE) {
            write(decorations, Spv.DECORATE, join(operands, id, decoration));
        } else {
            write(decorations, Spv.MEMBER_DECORATE, join(operands, id, member, decoration));
        }
    }

    /** Equal types get one id, except for structures, which their decorations tell apart. */
    int type(int opcode, int... operands) {
        List<Integer> key = join(operands, opcode);
        Integer known = opcode == Spv.TYPE_STRUCT ? null : declared.get(key);
        if (known != null) {
            return known;
        }
        declared.put(key, nextId);
        write(declarations, opcode, join(operands, nextId));
        return nextId++;
    }

    int uint() {
        return type(Spv.TYPE_INT, 32, 0);
    }

    int float32() {
        return type(Spv.TYPE_FLOAT, 32);
    }

    int array(int element, int length) {
        return type(Spv.TYPE_ARRAY, element, constant(length));
    }

    int constant(int value) {
        int type = uint();
        write(declarations, Spv.CONSTANT, List.of(type, nextId, value));
        return nextId++;
    }

    int variable(int storageClass, int type) {
        int pointer = type(Spv.TYPE_POINTER, storageClass, type);
        write(declarations, Spv.VARIABLE, List.of(pointer, nextId, storageClass));
        variables.add(nextId);
        return nextId++;
    }

    int value(int opcode, int type, int... operands) {
        write(code, opcode, join(operands, type, nextId));
        return nextId++;
    }

    void store(int pointer, int value) {
        write(code, Spv.STORE, List.of(pointer, value));
    }

    SpirvModule finish(int executionModel) {
        int nothing = type(Spv.TYPE_VOID);
        int signature = type(Spv.TYPE_FUNCTION, nothing);
        int label = nextId++;
        boolean mesh = capabilities.contains(Capability.MESH_SHADING);
        List<Integer> all = new ArrayList<>(List.of(SpirvModule.MAGIC, mesh ? VERSION_1_4 : VERSION_1_3, 0, nextId, 0));
        for (int capability : capabilities) {
            write(all, Spv.CAPABILITY, List.of(capability));
        }
        if (mesh) {
            write(all, Spv.EXTENSION, literal("SPV_EXT_mesh_shader"));
        }
        write(all, Spv.MEMORY_MODEL, List.of(/* Logical */ 0, /* GLSL450 */ 1));
        List<Integer> entry = new ArrayList<>(List.of(executionModel, function));
        entry.addAll(literal(ENTRY_POINT));
        entry.addAll(variables);
        write(all, Spv.ENTRY_POINT, entry);
        all.addAll(modes);
        all.addAll(decorations);
        all.addAll(declarations);
        write(all, Spv.FUNCTION, List.of(nothing, function, 0, signature));
        write(all, Spv.LABEL, List.of(label));
        all.addAll(code);
        write(all, Spv.RETURN, List.of());
        write(all, Spv.FUNCTION_END, List.of());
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
        ByteBuffer bytes = ByteBuffer.allocate(text.length() / 4 * 4 + 4).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(0, text.getBytes(StandardCharsets.US_ASCII));
        List<Integer> words = new ArrayList<>();
        while (bytes.hasRemaining()) {
            words.add(bytes.getInt());
        }
        return words;
    }
}
