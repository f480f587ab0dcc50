package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.IntList;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/**
 * Where things are in a module, found in one scan. Types, constants and variables are read later and only if the entry
 * point uses them.
 */
public final class ModuleIndex {
    final SpirvModule module;
    public final Decorations decorations;
    private final List<Instruction> entryPoints = new ArrayList<>();
    private final List<Instruction> executionModes = new ArrayList<>();

    /** By id: the position of what defines it, for all that is not a value within a function. */
    private final int[] definitions;

    /** By label: the position of the block's merge instruction, or else of its terminator. */
    private final int[] blockEnds;

    // What is declared outside the functions, in the module's order.
    public final IntList typeIds = new IntList();
    public final IntList constantIds = new IntList();
    public final IntList variableIds = new IntList();

    private final IntList names = new IntList();
    private final Set<Integer> capabilities = new HashSet<>();
    private @Nullable Instruction firstUnknown;
    private int blockCount;

    private ModuleIndex(SpirvModule module) {
        this.module = module;
        definitions = new int[module.idBound()];
        blockEnds = new int[module.idBound()];
        decorations = new Decorations(module);
    }

    /** Passes over declarations that it does not know, since a driver may know them. */
    public static ModuleIndex scan(SpirvModule module) {
        ModuleIndex index = new ModuleIndex(module);
        int[] words = module.words();
        int at = SpirvModule.HEADER_WORDS;
        for (; at < words.length && (words[at] & 0xffff) != SpvOpFunction; at = module.next(at)) {
            index.scanGlobal(at, module.next(at));
        }
        index.scanFunctions(at);
        return index;
    }

    void requireKnownDeclarations() {
        if (firstUnknown != null) {
            throw firstUnknown.unsupported();
        }
    }

    /** An entry point: its function, the variables that it lists, and its execution modes. */
    public record Entry(int function, List<Integer> variables, List<Instruction> modes) {}

    public Entry entry(String name, Stage stage) {
        for (Instruction in : entryPoints) {
            if (Stage.ofExecutionModel(in.operand(0)).orElse(null) == stage
                    && in.string(2).equals(name)) {
                List<Integer> variables = new ArrayList<>();
                for (int i = 3 + name.getBytes(StandardCharsets.UTF_8).length / 4; i < in.count(); i++) {
                    variables.add(in.operand(i));
                }
                List<Instruction> modes = new ArrayList<>(executionModes);
                modes.removeIf(mode -> mode.operand(0) != in.operand(1));
                return new Entry(in.operand(1), variables, modes);
            }
        }
        throw ShaderException.invalid("the module has no " + stage.label() + " entry point named " + name);
    }

    public boolean hasCapability(int capability) {
        return capabilities.contains(capability);
    }

    /** What {@code OpName} calls each id. */
    public Map<Integer, String> names() {
        Map<Integer, String> byId = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            Instruction name = at(names.get(i));
            byId.put(name.operand(0), name.string(1));
        }
        return byId;
    }

    /** A specialization constant, with the opcode and the bits of its type. */
    public record SpecConstant(int id, int constantId, int typeOpcode, int bits) {}

    public List<SpecConstant> specConstants() {
        List<SpecConstant> found = new ArrayList<>();
        for (int i = 0; i < constantIds.size(); i++) {
            int id = constantIds.get(i);
            if (decorations.has(id, SpvDecorationSpecId)) {
                Instruction type = definition(definition(id).operand(0));
                int bits = type.opcode() == SpvOpTypeBool ? 1 : type.operand(1);
                found.add(new SpecConstant(id, decorations.value(id, SpvDecorationSpecId), type.opcode(), bits));
            }
        }
        return found;
    }

    private void scanGlobal(int at, int end) {
        int opcode = module.words()[at] & 0xffff;
        switch (opcode) {
            case SpvOpNop,
                    SpvOpSourceContinued,
                    SpvOpSource,
                    SpvOpSourceExtension,
                    SpvOpMemberName,
                    SpvOpLine,
                    SpvOpNoLine,
                    SpvOpExtension,
                    SpvOpMemoryModel,
                    SpvOpModuleProcessed,
                    SpvOpDecorateString,
                    SpvOpMemberDecorateString,
                    SpvOpMemberDecorateIdEXT,
                    SpvOpTypeForwardPointer,
                    SpvOpDecorationGroup -> {}
            case SpvOpName -> names.add(at);
            case SpvOpCapability -> capabilities.add(at(at).operand(0));
            case SpvOpEntryPoint -> entryPoints.add(at(at));
            case SpvOpExecutionMode, SpvOpExecutionModeId -> executionModes.add(at(at));
            case SpvOpDecorate, SpvOpDecorateId, SpvOpMemberDecorate -> {
                Instruction decoration = at(at);
                decorations.add(checked(decoration.operand(0)), decoration);
            }
            case SpvOpGroupDecorate, SpvOpGroupMemberDecorate -> applyGroup(at(at));
            case SpvOpString, SpvOpExtInstImport -> define(at, end, 0);
            case SpvOpExtInst, SpvOpExtInstWithForwardRefsKHR -> define(at, end, 1);
            case SpvOpVariable, SpvOpUntypedVariableKHR -> variableIds.add(define(at, end, 1));
            default -> {
                int result = resultOperand(opcode);
                if (result >= 0) {
                    (result == 0 ? typeIds : constantIds).add(define(at, end, result));
                } else if (firstUnknown == null) {
                    firstUnknown = at(at);
                }
            }
        }
    }

    /** Which operand is the result id: 0 for a type, 1 for a constant, or -1 if the opcode declares neither. */
    private static int resultOperand(int opcode) {
        if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePipe) {
            return 0;
        }
        if (opcode == SpvOpUndef || (opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp)) {
            return 1;
        }
        String name = OpcodeTable.name(opcode);
        return name.startsWith("OpType") ? 0 : name.contains("Constant") || opcode == SpvOpPoisonKHR ? 1 : -1;
    }

    private void applyGroup(Instruction in) {
        int step = in.opcode() == SpvOpGroupDecorate ? 1 : 2;
        for (int i = 1; i < in.count(); i += step) {
            int member = step == 1 ? Decorations.WHOLE : in.operand(i + 1);
            decorations.inherit(checked(in.operand(0)), checked(in.operand(i)), member);
        }
    }

    private void scanFunctions(int start) {
        int[] words = module.words();
        int label = 0;
        for (int at = start, end; at < words.length; at = end) {
            end = module.next(at);
            switch (words[at] & 0xffff) {
                case SpvOpFunction -> define(at, end, 1);
                case SpvOpLabel -> {
                    label = define(at, end, 0);
                    blockEnds[label] = 0;
                    blockCount++;
                }
                case SpvOpLoopMerge,
                        SpvOpSelectionMerge,
                        SpvOpBranch,
                        SpvOpBranchConditional,
                        SpvOpSwitch,
                        SpvOpKill,
                        SpvOpReturn,
                        SpvOpReturnValue,
                        SpvOpUnreachable,
                        SpvOpTerminateInvocation,
                        SpvOpIgnoreIntersectionKHR,
                        SpvOpTerminateRayKHR,
                        SpvOpAbortKHR,
                        SpvOpEmitMeshTasksEXT -> {
                    if (blockEnds[label] == 0) {
                        blockEnds[label] = at;
                    }
                }
                case SpvOpFunctionEnd -> label = 0;
                default -> {}
            }
        }
        if (label != 0) {
            throw ShaderException.invalid("the module ends in the middle of a function");
        }
    }

    private int define(int at, int end, int operand) {
        if (at + 1 + operand >= end) {
            throw new Instruction(module, at).invalid("has no result id");
        }
        int id = checked(module.words()[at + 1 + operand]);
        definitions[id] = at;
        return id;
    }

    public int checked(int id) {
        if (id <= 0 || id >= definitions.length) {
            throw ShaderException.invalid("id %" + Integer.toUnsignedString(id) + " is outside the module's bound");
        }
        return id;
    }

    int blockCount() {
        return blockCount;
    }

    public Instruction at(int position) {
        if (position >= module.words().length) {
            throw ShaderException.invalid("the module ends in the middle of a function");
        }
        return new Instruction(module, position);
    }

    @Nullable
    Instruction findDefinition(int id) {
        return definitions[checked(id)] == 0 ? null : at(definitions[id]);
    }

    public Instruction definition(int id) {
        Instruction definition = findDefinition(id);
        if (definition == null) {
            throw ShaderException.invalid("id %" + id + " is used before it is defined");
        }
        return definition;
    }

    public Instruction definition(int id, int opcode) {
        Instruction definition = definition(id);
        if (definition.opcode() != opcode) {
            throw ShaderException.invalid("id %" + id + " is no " + OpcodeTable.name(opcode));
        }
        return definition;
    }

    /** The position of a block's first instruction. */
    int blockStart(int label) {
        return definition(label, SpvOpLabel).end();
    }

    /** The position of a block's merge instruction, or else of its terminator. */
    int blockEnd(int label) {
        if (blockEnds[checked(label)] == 0) {
            throw ShaderException.invalid("id %" + label + " is no block, or one that does not end");
        }
        return blockEnds[label];
    }
}
