package shaderstat.ir.spirv;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.IntList;
import shaderstat.ir.ShaderException;

/**
 * Where things are in a module, found in one scan. Types, constants and variables are read later and only if the entry
 * point uses them.
 */
final class ModuleIndex {
    final SpirvModule module;
    final Decorations decorations;
    final List<Instruction> entryPoints = new ArrayList<>();
    final List<Instruction> executionModes = new ArrayList<>();

    /** By id: the position of what defines it, for all that is not a value within a function. */
    private final int[] definitions;

    /** By label: the position of the block's merge instruction, or else of its terminator. */
    private final int[] blockEnds;

    /** The ids of the constants and variables that stand for a built-in. */
    final IntList builtInIds = new IntList();

    /** The ids of the variables outside the functions. */
    final IntList variableIds = new IntList();

    private int blockCount;

    ModuleIndex(SpirvModule module) {
        this.module = module;
        definitions = new int[module.idBound()];
        blockEnds = new int[module.idBound()];
        decorations = new Decorations(module);
        int[] words = module.words();
        int at = SpirvModule.HEADER_WORDS;
        for (; at < words.length && (words[at] & 0xffff) != Spv.FUNCTION; at = module.next(at)) {
            scanGlobal(at, module.next(at));
        }
        scanFunctions(at);
    }

    private void scanGlobal(int at, int end) {
        int opcode = module.words()[at] & 0xffff;
        switch (opcode) {
            case Spv.NOP,
                    Spv.SOURCE_CONTINUED,
                    Spv.SOURCE,
                    Spv.SOURCE_EXTENSION,
                    Spv.NAME,
                    Spv.MEMBER_NAME,
                    Spv.LINE,
                    Spv.NO_LINE,
                    Spv.EXTENSION,
                    Spv.MEMORY_MODEL,
                    Spv.CAPABILITY,
                    Spv.MODULE_PROCESSED,
                    Spv.DECORATE_STRING,
                    Spv.MEMBER_DECORATE_STRING,
                    Spv.TYPE_FORWARD_POINTER,
                    Spv.DECORATION_GROUP -> {}
            case Spv.ENTRY_POINT -> entryPoints.add(new Instruction(module, at));
            case Spv.EXECUTION_MODE, Spv.EXECUTION_MODE_ID -> executionModes.add(new Instruction(module, at));
            case Spv.DECORATE, Spv.DECORATE_ID, Spv.MEMBER_DECORATE -> {
                Instruction decoration = new Instruction(module, at);
                decorations.add(checked(decoration.operand(0)), decoration);
                if (opcode == Spv.DECORATE && decoration.operand(1) == Decoration.BUILT_IN) {
                    builtInIds.add(decoration.operand(0));
                }
            }
            case Spv.GROUP_DECORATE, Spv.GROUP_MEMBER_DECORATE -> applyGroup(new Instruction(module, at));
            case Spv.VARIABLE, Spv.UNTYPED_VARIABLE_KHR -> variableIds.add(define(at, end, 1));
            default -> define(at, end, resultOperand(new Instruction(module, at)));
        }
    }

    /** Which operand is the result id of an instruction outside the functions. */
    private static int resultOperand(Instruction in) {
        int opcode = in.opcode();
        if (opcode == Spv.STRING || opcode == Spv.EXT_INST_IMPORT) {
            return 0;
        }
        if (opcode >= Spv.TYPE_VOID && opcode <= Spv.TYPE_PIPE) {
            return 0;
        }
        if (opcode == Spv.UNDEF
                || opcode == Spv.EXT_INST
                || (opcode >= Spv.CONSTANT_TRUE && opcode <= Spv.SPEC_CONSTANT_OP)) {
            return 1;
        }
        String name = OpcodeTable.name(opcode);
        if (name.startsWith("OpType")) {
            return 0;
        }
        if (name.contains("Constant") || opcode == Spv.POISON_KHR || opcode == Spv.EXT_INST_WITH_FORWARD_REFS_KHR) {
            return 1;
        }
        throw in.unsupported();
    }

    private void applyGroup(Instruction in) {
        int step = in.opcode() == Spv.GROUP_DECORATE ? 1 : 2;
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
                case Spv.FUNCTION -> define(at, end, 1);
                case Spv.LABEL -> {
                    label = define(at, end, 0);
                    blockEnds[label] = 0;
                    blockCount++;
                }
                case Spv.LOOP_MERGE,
                        Spv.SELECTION_MERGE,
                        Spv.BRANCH,
                        Spv.BRANCH_CONDITIONAL,
                        Spv.SWITCH,
                        Spv.KILL,
                        Spv.RETURN,
                        Spv.RETURN_VALUE,
                        Spv.UNREACHABLE,
                        Spv.TERMINATE_INVOCATION,
                        Spv.IGNORE_INTERSECTION_KHR,
                        Spv.TERMINATE_RAY_KHR,
                        Spv.EMIT_MESH_TASKS_EXT -> {
                    if (blockEnds[label] == 0) {
                        blockEnds[label] = at;
                    }
                }
                case Spv.FUNCTION_END -> label = 0;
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

    int checked(int id) {
        if (id <= 0 || id >= definitions.length) {
            throw ShaderException.invalid("id %" + Integer.toUnsignedString(id) + " is outside the module's bound");
        }
        return id;
    }

    int blockCount() {
        return blockCount;
    }

    Instruction at(int position) {
        if (position >= module.words().length) {
            throw ShaderException.invalid("the module ends in the middle of a function");
        }
        return new Instruction(module, position);
    }

    @Nullable
    Instruction findDefinition(int id) {
        return definitions[checked(id)] == 0 ? null : at(definitions[id]);
    }

    Instruction definition(int id) {
        Instruction definition = findDefinition(id);
        if (definition == null) {
            throw ShaderException.invalid("id %" + id + " is used before it is defined");
        }
        return definition;
    }

    Instruction definition(int id, int opcode) {
        Instruction definition = definition(id);
        if (definition.opcode() != opcode) {
            throw ShaderException.invalid("id %" + id + " is no " + OpcodeTable.name(opcode));
        }
        return definition;
    }

    /** The position of a block's first instruction. */
    int blockStart(int label) {
        return definition(label, Spv.LABEL).end();
    }

    /** The position of a block's merge instruction, or else of its terminator. */
    int blockEnd(int label) {
        if (blockEnds[checked(label)] == 0) {
            throw ShaderException.invalid("id %" + label + " is no block, or one that does not end");
        }
        return blockEnds[label];
    }
}
