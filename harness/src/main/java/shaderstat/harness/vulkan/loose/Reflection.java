package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;
import static shaderstat.ir.spirv.Decorations.ABSENT;
import static shaderstat.ir.spirv.Decorations.WHOLE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import shaderstat.corpus.job.StageInput;
import shaderstat.harness.vulkan.device.MatrixShapes;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.Instruction;
import shaderstat.ir.spirv.ModuleIndex;

/**
 * What a module declares for one of its entry points. It reads the declarations only, so that a shader which the
 * built-in compiler cannot represent can still go to a driver.
 */
final class Reflection {
    /** SPIR-V's own limit for structures. It keeps every walk over a type shallow. */
    private static final int MAX_NESTING = 255;

    private final StageInput input;
    private final ModuleIndex index;
    private final ModuleIndex.Entry entry;

    private Reflection(StageInput input, ModuleIndex index, ModuleIndex.Entry entry) {
        this.input = input;
        this.index = index;
        this.entry = entry;
    }

    static Reflection of(StageInput input) {
        ModuleIndex index = ModuleIndex.scan(input.module());
        checkNesting(index);
        return new Reflection(input, index, index.entry(input.entryPoint(), input.stage()));
    }

    Stage stage() {
        return input.stage();
    }

    boolean hasCapability(int capability) {
        return index.hasCapability(capability);
    }

    /** The first operand of an execution mode: 0 if it has none, or {@code ABSENT}. */
    int mode(int mode) {
        for (Instruction declared : entry.modes()) {
            if (declared.opcode() == SpvOpExecutionMode && declared.operand(1) == mode) {
                return declared.count() > 2 ? declared.operand(2) : 0;
            }
        }
        return ABSENT;
    }

    /** The first operand of a decoration: 0 if it has none, or {@code ABSENT}. */
    int decoration(int id, int member, int decoration) {
        return index.decorations.value(index.checked(id), member, decoration);
    }

    int decoration(int id, int decoration) {
        return decoration(id, WHOLE, decoration);
    }

    boolean isDecorated(int id, int decoration) {
        return decoration(id, decoration) != ABSENT;
    }

    int opcode(int id) {
        return index.definition(id).opcode();
    }

    /** Of a type's operands, counted from the one after its id. */
    int operand(int type, int position) {
        return index.definition(type).operand(position + 1);
    }

    /** The bits of a number type. */
    int width(int type) {
        return operand(type, 0);
    }

    boolean isScalar(int type) {
        return opcode(type) == SpvOpTypeInt || opcode(type) == SpvOpTypeFloat;
    }

    /** How many components, columns, elements or members a type has. */
    int partCount(int type) {
        return switch (opcode(type)) {
            case SpvOpTypeVector, SpvOpTypeMatrix -> {
                int count = operand(type, 1);
                if (count < 2) {
                    throw ShaderException.invalid("type %" + type + " has " + count + " components or columns");
                }
                yield count;
            }
            case SpvOpTypeStruct -> index.definition(type).count() - 1;
            case SpvOpTypeArray -> {
                int length = arrayLength(type);
                if (length == ABSENT) {
                    throw ShaderException.unsupported("the interface has an array whose length is an expression");
                }
                yield length;
            }
            default -> throw ShaderException.unsupported("the interface has a type of opcode " + opcode(type));
        };
    }

    int partType(int type, int part) {
        return operand(type, opcode(type) == SpvOpTypeStruct ? part : 0);
    }

    /** {@code ABSENT} if it is decided at run time, or by an expression. */
    int arrayLength(int type) {
        if (opcode(type) != SpvOpTypeArray) {
            return ABSENT;
        }
        OptionalInt length = constant(operand(type, 1));
        if (length.isEmpty()) {
            return ABSENT;
        }
        int value = length.getAsInt();
        if (value <= 0) {
            throw ShaderException.invalid("array %" + type + " has a length of " + value);
        }
        return value;
    }

    /** The sizes of its cooperative matrices, but for those that an expression gives. */
    List<String> matrixShapes() {
        List<String> shapes = new ArrayList<>();
        for (int i = 0; i < index.typeIds.size(); i++) {
            int type = index.typeIds.get(i);
            if (opcode(type) == SpvOpTypeCooperativeMatrixKHR) {
                OptionalInt rows = constant(operand(type, 2));
                OptionalInt columns = constant(operand(type, 3));
                OptionalInt use = constant(operand(type, 4));
                if (rows.isPresent() && columns.isPresent() && use.isPresent()) {
                    shapes.add(MatrixShapes.name(use.getAsInt(), rows.getAsInt(), columns.getAsInt()));
                }
            }
        }
        return shapes;
    }

    /** Empty for an expression. */
    private OptionalInt constant(int id) {
        if (opcode(id) != SpvOpConstant && opcode(id) != SpvOpSpecConstant) {
            return OptionalInt.empty();
        }
        Long specialized = input.specialization().get(decoration(id, SpvDecorationSpecId));
        return OptionalInt.of(
                specialized != null
                        ? specialized.intValue()
                        : index.definition(id).operand(2));
    }

    int storageClass(int variable) {
        return index.definition(variable).operand(2);
    }

    /** The type that a variable holds. */
    int typeOf(int variable) {
        Instruction declared = index.definition(variable);
        if (declared.opcode() != SpvOpUntypedVariableKHR) {
            return operand(declared.operand(0), 1);
        }
        if (declared.count() < 4) {
            throw ShaderException.unsupported("variable %" + variable + " has no type to tell its descriptor by");
        }
        return declared.operand(3);
    }

    /** The entry point's variables of class {@link StorageClass#INPUT} or {@link StorageClass#OUTPUT}. */
    List<Integer> interfaceVariables(int storageClass) {
        List<Integer> found = new ArrayList<>();
        for (int variable : entry.variables()) {
            if (storageClass(variable) == storageClass && !found.contains(variable)) {
                found.add(variable);
            }
        }
        return found;
    }

    /** The size in bytes of each specialization constant, by its constant id. */
    Map<Integer, Integer> specializationSizes() {
        Map<Integer, Integer> sizes = new HashMap<>();
        for (ModuleIndex.SpecConstant constant : index.specConstants()) {
            sizes.put(constant.constantId(), constant.bits() == 1 ? Integer.BYTES : constant.bits() / Byte.SIZE);
        }
        return sizes;
    }

    /**
     * The global variables that the entry point may use; other entry points often reuse their bindings. Any word that
     * could be an id counts, since a variable too many is harmless and one too few crashes the driver.
     */
    List<Integer> usedVariables() {
        BitSet mentioned = new BitSet();
        Set<Integer> reached = new HashSet<>(Set.of(entry.function()));
        Deque<Integer> functions = new ArrayDeque<>(reached);
        while (!functions.isEmpty()) {
            Instruction in = index.definition(functions.pop(), SpvOpFunction);
            for (; in.opcode() != SpvOpFunctionEnd; in = index.at(in.end())) {
                if (in.opcode() == SpvOpFunctionCall && reached.add(in.operand(2))) {
                    functions.push(in.operand(2));
                }
                for (int i = 0; i < in.count() && !hasLiteralsButNoResources(in.opcode()); i++) {
                    if (in.operand(i) >= 0 && in.operand(i) < input.module().idBound()) {
                        mentioned.set(in.operand(i));
                    }
                }
            }
        }
        return IntStream.range(0, index.variableIds.size())
                .map(index.variableIds::get)
                .filter(mentioned::get)
                .boxed()
                .toList();
    }

    private static boolean hasLiteralsButNoResources(int opcode) {
        return opcode == SpvOpLine
                || opcode == SpvOpExtInst
                || opcode == SpvOpVectorShuffle
                || opcode == SpvOpCompositeExtract
                || opcode == SpvOpCompositeInsert;
    }

    private static void checkNesting(ModuleIndex index) {
        Map<Integer, Integer> nesting = new HashMap<>();
        for (int i = 0; i < index.typeIds.size(); i++) {
            int id = index.typeIds.get(i);
            Instruction type = index.definition(id);
            boolean hasParts = type.opcode() >= SpvOpTypeVector && type.opcode() <= SpvOpTypeStruct;
            int parts = type.opcode() == SpvOpTypeStruct ? type.count() - 1 : Math.min(1, type.count() - 1);
            int depth = 0;
            // A part that is declared later can only be a pointer, which no walk follows.
            for (int part = 1; hasParts && part <= parts; part++) {
                depth = Math.max(depth, 1 + nesting.computeIfAbsent(type.operand(part), later -> 0));
            }
            boolean usedBeforeDeclared = nesting.put(id, depth) != null && type.opcode() != SpvOpTypePointer;
            if (usedBeforeDeclared || depth > MAX_NESTING) {
                throw ShaderException.invalid("type %" + id + " is declared out of order, or is nested too deeply");
            }
        }
    }
}
