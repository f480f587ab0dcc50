package shaderstat.harness.vulkan.loose;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import shaderstat.corpus.job.StageInput;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.Decoration;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.Spv;
import shaderstat.ir.spirv.StorageClass;

/**
 * What a module declares for one of its entry points. It reads the declarations only, so that a shader which the
 * built-in compiler cannot represent can still go to a driver.
 */
final class Reflection {
    /** The value of a decoration or an execution mode that is not there. */
    static final int ABSENT = -1;

    /** In place of a member's index, for a decoration of the id itself. */
    static final int WHOLE = -1;

    /** SPIR-V's own limit for structures. It keeps every walk over a type shallow. */
    private static final int MAX_NESTING = 255;

    private final StageInput input;
    private final SpirvModule module;
    private final int[] words;

    /** Where each type, constant, global variable and function is declared. */
    private final Map<Integer, Integer> declarations = new HashMap<>();

    private final Map<Integer, Integer> nesting = new HashMap<>();
    private final Map<List<Integer>, Integer> decorations = new HashMap<>();
    private final Map<Integer, Integer> modes = new HashMap<>();
    private final Set<Integer> capabilities = new HashSet<>();
    private final List<Integer> listedVariables = new ArrayList<>();
    private final List<Integer> globals = new ArrayList<>();
    private final Map<Integer, Integer> specializationSizes = new TreeMap<>();
    private final int function;

    Reflection(StageInput input) {
        this.input = input;
        module = input.module();
        words = module.words();
        function = entryFunction(input);
        boolean inFunctions = false;
        for (int at = SpirvModule.HEADER_WORDS; at < words.length; at = module.next(at)) {
            if ((words[at] & 0xffff) == Spv.FUNCTION) {
                inFunctions = true;
                declarations.put(word(at, 2), at);
            } else if (!inFunctions) {
                declare(at);
            }
        }
    }

    Stage stage() {
        return input.stage();
    }

    boolean hasCapability(int capability) {
        return capabilities.contains(capability);
    }

    /** The first operand of an execution mode: 0 if it has none, or {@link #ABSENT}. */
    int mode(int mode) {
        return modes.getOrDefault(mode, ABSENT);
    }

    /** The first operand of a decoration: 0 if it has none, or {@link #ABSENT}. */
    int decoration(int id, int member, int decoration) {
        return decorations.getOrDefault(List.of(id, member, decoration), ABSENT);
    }

    int decoration(int id, int decoration) {
        return decoration(id, WHOLE, decoration);
    }

    boolean isDecorated(int id, int decoration) {
        return decoration(id, decoration) != ABSENT;
    }

    int opcode(int id) {
        return words[declaration(id)] & 0xffff;
    }

    /** Of a type's operands, counted from the one after its id. */
    int operand(int type, int index) {
        return word(declaration(type), index + 2);
    }

    /** The bits of a number type. */
    int width(int type) {
        return operand(type, 0);
    }

    boolean isScalar(int type) {
        return opcode(type) == Spv.TYPE_INT || opcode(type) == Spv.TYPE_FLOAT;
    }

    /** How many components, columns, elements or members a type has. */
    int partCount(int type) {
        return switch (opcode(type)) {
            case Spv.TYPE_VECTOR, Spv.TYPE_MATRIX -> {
                int count = operand(type, 1);
                if (count < 2) {
                    throw ShaderException.invalid("type %" + type + " has " + count + " components or columns");
                }
                yield count;
            }
            case Spv.TYPE_STRUCT -> (words[declaration(type)] >>> 16) - 2;
            case Spv.TYPE_ARRAY -> {
                int length = arrayLength(type);
                if (length == ABSENT) {
                    throw ShaderException.unsupported("the interface has an array whose length is an expression");
                }
                yield length;
            }
            default -> throw ShaderException.unsupported("the interface has a type of opcode " + opcode(type));
        };
    }

    int partType(int type, int index) {
        return operand(type, opcode(type) == Spv.TYPE_STRUCT ? index : 0);
    }

    /** {@link #ABSENT} if it is decided at run time, or by an expression. */
    int arrayLength(int type) {
        if (opcode(type) != Spv.TYPE_ARRAY) {
            return ABSENT;
        }
        int length = operand(type, 1);
        if (opcode(length) != Spv.CONSTANT && opcode(length) != Spv.SPEC_CONSTANT) {
            return ABSENT;
        }
        Long specialized = input.specialization().get(decoration(length, Decoration.SPEC_ID));
        int value = specialized != null ? specialized.intValue() : word(declaration(length), 3);
        if (value <= 0) {
            throw ShaderException.invalid("array %" + type + " has a length of " + value);
        }
        return value;
    }

    int storageClass(int variable) {
        return word(declaration(variable), 3);
    }

    /** The type that a variable holds. */
    int typeOf(int variable) {
        return operand(word(declaration(variable), 1), 1);
    }

    /** The entry point's variables of class {@link StorageClass#INPUT} or {@link StorageClass#OUTPUT}. */
    List<Integer> interfaceVariables(int storageClass) {
        List<Integer> found = new ArrayList<>();
        for (int variable : listedVariables) {
            if (storageClass(variable) == storageClass && !found.contains(variable)) {
                found.add(variable);
            }
        }
        return found;
    }

    /** The size in bytes of each specialization constant, by its constant id. */
    Map<Integer, Integer> specializationSizes() {
        return specializationSizes;
    }

    /**
     * The global variables that the entry point may use; other entry points often reuse their bindings. Any word that
     * could be an id counts, since a variable too many is harmless and one too few crashes the driver.
     */
    List<Integer> usedVariables() {
        BitSet mentioned = new BitSet();
        Set<Integer> reached = new HashSet<>(Set.of(function));
        Deque<Integer> functions = new ArrayDeque<>(reached);
        while (!functions.isEmpty()) {
            int at = declaration(functions.pop());
            for (; at < words.length && (words[at] & 0xffff) != Spv.FUNCTION_END; at = module.next(at)) {
                int opcode = words[at] & 0xffff;
                if (opcode == Spv.FUNCTION_CALL && reached.add(word(at, 3))) {
                    functions.push(word(at, 3));
                }
                for (int i = module.next(at) - 1; i > at && !hasLiteralsButNoResources(opcode); i--) {
                    if (words[i] >= 0 && words[i] < module.idBound()) {
                        mentioned.set(words[i]);
                    }
                }
            }
        }
        List<Integer> used = new ArrayList<>(globals);
        used.removeIf(variable -> variable < 0 || !mentioned.get(variable));
        return used;
    }

    private static boolean hasLiteralsButNoResources(int opcode) {
        return opcode == Spv.LINE
                || opcode == Spv.EXT_INST
                || opcode == Spv.VECTOR_SHUFFLE
                || opcode == Spv.COMPOSITE_EXTRACT
                || opcode == Spv.COMPOSITE_INSERT;
    }

    private static int entryFunction(StageInput input) {
        for (SpirvModule.EntryPoint entry : input.module().entryPoints()) {
            if (entry.stage() == input.stage() && entry.name().equals(input.entryPoint())) {
                return entry.function();
            }
        }
        throw ShaderException.invalid("the module has no entry point '" + input.entryPoint() + "'");
    }

    private void declare(int at) {
        int opcode = words[at] & 0xffff;
        int end = module.next(at);
        switch (opcode) {
            case Spv.CAPABILITY -> capabilities.add(word(at, 1));
            case Spv.ENTRY_POINT -> listInterface(at, end);
            case Spv.EXECUTION_MODE -> {
                if (word(at, 1) == function) {
                    modes.put(word(at, 2), at + 3 < end ? words[at + 3] : 0);
                }
            }
            case Spv.DECORATE ->
                decorations.put(List.of(word(at, 1), WHOLE, word(at, 2)), at + 3 < end ? words[at + 3] : 0);
            case Spv.MEMBER_DECORATE ->
                decorations.put(List.of(word(at, 1), word(at, 2), word(at, 3)), at + 4 < end ? words[at + 4] : 0);
            case Spv.UNTYPED_VARIABLE_KHR ->
                throw ShaderException.unsupported("OpUntypedVariableKHR: its descriptor cannot be told by reflection");
            case Spv.VARIABLE -> {
                declarations.put(word(at, 2), at);
                globals.add(word(at, 2));
            }
            default -> {
                if (opcode >= Spv.TYPE_VOID && opcode <= Spv.TYPE_FUNCTION) {
                    declareType(at, end);
                } else if (opcode == Spv.TYPE_ACCELERATION_STRUCTURE_KHR) {
                    declarations.put(word(at, 1), at);
                } else if (opcode >= Spv.CONSTANT && opcode < Spv.FUNCTION) {
                    declareConstant(at, opcode);
                }
            }
        }
    }

    private void listInterface(int at, int end) {
        if (word(at, 2) != function || !listedVariables.isEmpty()) {
            return;
        }
        int lastOfName = at + 3;
        while (lastOfName < end && words[lastOfName] >>> 24 != 0) {
            lastOfName++;
        }
        for (int i = lastOfName + 1; i < end; i++) {
            listedVariables.add(words[i]);
        }
    }

    private void declareType(int at, int end) {
        int opcode = words[at] & 0xffff;
        int id = word(at, 1);
        int depth = 0;
        if (opcode >= Spv.TYPE_VECTOR && opcode <= Spv.TYPE_STRUCT) {
            // A part that is declared later can only be a pointer, which no walk follows.
            for (int i = at + 2; i < (opcode == Spv.TYPE_STRUCT ? end : Math.min(end, at + 3)); i++) {
                depth = Math.max(depth, 1 + nesting.getOrDefault(words[i], 0));
                nesting.putIfAbsent(words[i], 0);
            }
        }
        boolean usedBeforeDeclared = nesting.put(id, depth) != null && opcode != Spv.TYPE_POINTER;
        if (usedBeforeDeclared || depth > MAX_NESTING) {
            throw ShaderException.invalid("type %" + id + " is declared out of order, or is nested too deeply");
        }
        declarations.put(id, at);
    }

    private void declareConstant(int at, int opcode) {
        int id = word(at, 2);
        declarations.put(id, at);
        int constantId = decoration(id, Decoration.SPEC_ID);
        if (constantId != ABSENT) {
            specializationSizes.put(constantId, opcode == Spv.SPEC_CONSTANT ? width(word(at, 1)) / 8 : 4);
        }
    }

    private int declaration(int id) {
        Integer at = declarations.get(id);
        if (at == null) {
            throw ShaderException.unsupported(
                    "the interface uses %" + id + ", which is no type, constant or variable that we know");
        }
        return at;
    }

    private int word(int at, int index) {
        if (index >= words[at] >>> 16 || at + index >= words.length) {
            throw ShaderException.invalid("word " + at + ": an instruction lacks an operand");
        }
        return words[at + index];
    }
}
