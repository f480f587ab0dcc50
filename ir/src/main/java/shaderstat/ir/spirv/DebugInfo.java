package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Origin;
import shaderstat.ir.Origin.Inlined;

/**
 * Follows where in the source the reader is, by {@code OpLine} or by NonSemantic.Shader.DebugInfo.100. That set also
 * describes the calls that a front end has inlined already, and the variables that it has turned into values.
 */
final class DebugInfo {
    static final String SET = "NonSemantic.Shader.DebugInfo";

    // The set's instructions. Their own operands start after the result type, the result, the set and this number.
    static final int SOURCE = 35;
    static final int SOURCE_CONTINUED = 102;
    static final int FIRST = 4;
    private static final int FUNCTION = 20;
    private static final int LEXICAL_BLOCK = 21;
    private static final int BLOCK_DISCRIMINATOR = 22;
    private static final int SCOPE = 23;
    private static final int DECLARE = 28;
    private static final int VALUE = 29;
    private static final int LINE = 103;
    private static final int NO_LINE = 104;

    /** What a load's value is called gives way to any variable that it is stored in. */
    private static final int LOADED = Integer.MAX_VALUE;

    /** The reader's place in a caller, to go back to. */
    record Position(
            @Nullable String file,
            int line,
            @Nullable Inlined call,
            @Nullable Inlined scope) {}

    private final Values values;
    private final ModuleIndex index;
    private final boolean named;
    private final Map<Integer, String> names;
    private final Map<Integer, String> strings = new HashMap<>();

    /** By value: how many calls deep it got its name. The name that the outermost function gives it stays. */
    private final IdentityHashMap<Instr, Integer> namedAt = new IdentityHashMap<>(0);

    private @Nullable String file;
    private int line;
    private @Nullable Inlined call;
    private @Nullable Inlined scope;
    private int depth;

    DebugInfo(Values values, ModuleIndex index) {
        this.values = values;
        this.index = index;
        this.named = index.module.isNamed();
        this.names = named ? index.names() : Map.of();
    }

    Origin origin(int opcode) {
        return new Origin(opcode, file, line, scope);
    }

    void setLine(int fileString, int number) {
        file = string(fileString);
        line = number;
    }

    void clearLine() {
        line = 0;
    }

    Position enterFunction(int id, @Nullable Origin site) {
        Position outside = new Position(file, line, call, scope);
        if (named) {
            // glslang appends the parameters' types to a function's name.
            call = new Inlined(names.getOrDefault(id, "%" + id).split("\\(", 2)[0], site);
            scope = call;
        }
        depth++;
        return outside;
    }

    void leaveFunction(Position outside) {
        file = outside.file;
        line = outside.line;
        call = outside.call;
        scope = outside.scope;
        depth--;
    }

    /** Takes the position from an instruction that is not being read yet, if it gives one. */
    void lookAhead(Instruction in) {
        if (in.opcode() == SpvOpLine) {
            setLine(in.operand(0), in.operand(1));
        } else if (in.opcode() == SpvOpExtInst
                && (in.operand(3) == LINE || in.operand(3) == SCOPE)
                && index.definition(in.operand(2), SpvOpExtInstImport).string(1).startsWith(SET)) {
            read(in);
        }
    }

    /** Reads an instruction of the set. */
    void read(Instruction in) {
        int kind = in.operand(3);
        if (kind == LINE) {
            setLine(index.definition(in.operand(FIRST)).operand(FIRST), number(in, 1));
        } else if (kind == NO_LINE) {
            clearLine();
        } else if (named && kind == SCOPE && call != null) {
            scope = inlined(in.operand(FIRST), in.count() > FIRST + 1 ? in.operand(FIRST + 1) : 0, call, 0);
        } else if (named && (kind == DECLARE || kind == VALUE)) {
            Instruction variable = index.findDefinition(in.operand(FIRST));
            if (variable != null) {
                String name = string(variable.operand(FIRST));
                names.put(in.operand(FIRST + 1), name);
                name(in.operand(FIRST + 1), name, depth);
            }
        }
    }

    /** The function that a scope is in, and the chain of {@code DebugInlinedAt} that leads to it from {@code real}. */
    private Inlined inlined(int scopeId, int inlinedAt, Inlined real, int links) {
        Instruction function = enclosingFunction(scopeId);
        String name = function == null ? real.function() : string(function.operand(FIRST));
        Instruction at = inlinedAt == 0 || links > Translation.MAX_DEPTH ? null : index.findDefinition(inlinedAt);
        if (at == null) {
            return new Inlined(name, real.site());
        }
        Instruction caller = enclosingFunction(at.operand(FIRST + 1));
        String callerFile = caller == null
                ? null
                : string(index.definition(caller.operand(FIRST + 2)).operand(FIRST));
        Inlined outer =
                inlined(at.operand(FIRST + 1), at.count() > FIRST + 2 ? at.operand(FIRST + 2) : 0, real, links + 1);
        return new Inlined(name, new Origin(SpvOpFunctionCall, callerFile, number(at, 0), outer));
    }

    private @Nullable Instruction enclosingFunction(int scopeId) {
        Instruction found = index.findDefinition(scopeId);
        for (int steps = 0; found != null && found.operand(3) != FUNCTION; steps++) {
            int parent = found.operand(3) == LEXICAL_BLOCK ? 3 : found.operand(3) == BLOCK_DISCRIMINATOR ? 2 : -1;
            found = parent < 0 || steps > Translation.MAX_DEPTH
                    ? null
                    : index.findDefinition(found.operand(FIRST + parent));
        }
        return found;
    }

    /** Names what an instruction that has just been read defines or stores. */
    void nameValues(Instruction in) {
        if (!named || in.count() < 2 || in.opcode() == SpvOpLine) {
            return;
        }
        switch (in.opcode()) {
            case SpvOpStore -> name(in.operand(1), names.get(in.operand(0)), depth);
            case SpvOpLoad -> name(in.operand(1), names.get(in.operand(2)), LOADED);
            case SpvOpAccessChain, SpvOpInBoundsAccessChain ->
                names.put(in.operand(1), names.getOrDefault(in.operand(2), ""));
            default -> name(in.operand(1), names.get(in.operand(1)), depth);
        }
    }

    private void name(int id, @Nullable String name, int level) {
        // glslang and DXC pass arguments through variables of their own.
        if (name == null || name.isEmpty() || name.equals("param") || name.startsWith("param.var.")) {
            return;
        }
        for (Instr value : values.asDefined(id)) {
            Integer earlier = namedAt.get(value);
            if (!value.isFloating() && (earlier == null || level < earlier)) {
                value.setName(name);
                namedAt.put(value, level);
            }
        }
    }

    private int number(Instruction in, int operand) {
        return (int) values.constant(in.operand(FIRST + operand));
    }

    private String string(int id) {
        return strings.computeIfAbsent(
                id, unused -> index.definition(id, SpvOpString).string(1));
    }
}
