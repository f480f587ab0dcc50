package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.ShaderException;
import shaderstat.ir.edit.ControlFlow;
import shaderstat.ir.edit.JumpLowering;

/**
 * Turns a function's blocks into a tree of {@code if}s and loops, reading a callee anew at each call. SPIR-V's phis
 * become variables that each edge stores to. A side that a constant condition rules out is never read.
 */
final class FlowReader {
    /** No block: a sequence that only a jump or the function's end can stop. */
    static final int NOWHERE = 0;

    // What a block leads to, where it is not the next block of its sequence.
    private static final int AT_STOP = -1;
    private static final int DEAD_END = -2;

    private static final int FIRST_HINT = 0x1;
    private static final int SECOND_HINT = 0x2;

    /** One call of a function. */
    private static final class Frame {
        final Type resultType;
        final Label end = new Label();
        final int serial;

        @Nullable
        Region scope;

        @Nullable
        Pointer resultVariable;

        Instr @Nullable [] result;

        Frame(Type resultType, int serial) {
            this.resultType = resultType;
            this.serial = serial;
        }
    }

    private final Translation reading;
    private final ModuleIndex index;
    private final Emitter emitter;

    /** By block: the label that a branch to it jumps to, while its construct is being read. */
    private final @Nullable Label[] targets;

    private final @Nullable Pointer[] phiVariables;

    /** By phi: the call that its variable was made for. By function: -1 while it is being read. */
    private final int[] owners;

    private Frame frame = new Frame(Type.leaf(Type.Kind.VOID, 0, 0), 0);
    private int calls;
    private @Nullable Loop innermost;

    FlowReader(Translation reading, ModuleIndex index, Emitter emitter) {
        this.reading = reading;
        this.index = index;
        this.emitter = emitter;
        targets = new Label[index.module.idBound()];
        phiVariables = new Pointer[index.module.idBound()];
        owners = new int[index.module.idBound()];
    }

    void call(Instruction call) {
        reading.values.define(call, function(call.operand(2), call));
    }

    /** Reads a function at the cursor, and returns its result. An entry point has no call. */
    Instr[] function(int id, @Nullable Instruction call) {
        Instruction function = index.definition(id, SpvOpFunction);
        if (owners[id] == -1) {
            throw function.invalid("calls itself");
        }
        int first = bindParameters(function, call);
        Frame caller = frame;
        Frame callee = new Frame(reading.types.get(function.operand(0)), ++calls);
        frame = callee;
        DebugInfo.Position outside = reading.debug.enterFunction(id, call == null ? null : emitter.builder.origin());
        owners[id] = -1;
        int last = index.at(index.blockEnd(first)).opcode();
        if (last == SpvOpReturn || last == SpvOpReturnValue) {
            callee.scope = emitter.region();
            sequence(first, NOWHERE);
        } else {
            Region outer = emitter.region();
            Region scope = openScope();
            callee.scope = scope;
            sequence(first, NOWHERE);
            closeScope(scope, callee.end, outer);
        }
        owners[id] = 0;
        reading.debug.leaveFunction(outside);
        frame = caller;
        if (callee.resultVariable != null) {
            return reading.memory.load(callee.resultVariable);
        }
        return callee.result != null ? callee.result : reading.values.filled(callee.resultType, true);
    }

    /** Returns the function's first block. */
    private int bindParameters(Instruction function, @Nullable Instruction call) {
        int argument = 3;
        for (Instruction in = index.at(function.end()); ; in = index.at(in.end())) {
            if (in.opcode() == SpvOpLabel) {
                return in.operand(0);
            } else if (in.opcode() == SpvOpFunctionEnd) {
                throw function.unsupported("with no body");
            } else if (in.opcode() == SpvOpFunctionParameter) {
                if (call == null) {
                    throw in.invalid("belongs to an entry point");
                }
                reading.values.alias(in, call.operand(argument++));
            }
        }
    }

    /** Starts a function's or a switch's body, in a region of its own so that jumps to its end can be lowered. */
    Region openScope() {
        Region scope = new Region();
        emitter.open(scope);
        return scope;
    }

    void closeScope(Region scope, Label end, Region outer) {
        JumpLowering.lower(emitter.shader, scope, end);
        ControlFlow.splice(emitter.shader, outer.last(), null, scope);
        emitter.close(scope, outer);
    }

    /** Makes branches to a block jump to a label, or with null stop doing so. Returns the label that they had. */
    @Nullable
    Label redirect(int block, @Nullable Label label) {
        Label previous = targets[index.checked(block)];
        targets[block] = label;
        return previous;
    }

    boolean isJumpTarget(int block) {
        return targets[index.checked(block)] != null;
    }

    /** Reads the blocks from {@code start} on. Returns whether control gets to {@code stop}. */
    boolean sequence(int start, int stop) {
        reading.enter();
        int block = start;
        for (int steps = 0; block > 0; steps++) {
            Label target = targets[index.checked(block)];
            if (steps > index.blockCount()) {
                throw ShaderException.invalid("block %" + block + " is in a cycle that no OpLoopMerge declares");
            } else if (block == stop) {
                block = AT_STOP;
            } else if (target != null && target.belongsToAnotherLoopThan(innermost)) {
                throw ShaderException.invalid("a branch to block %" + block + " leaves more than one loop");
            } else if (target != null) {
                emitter.builder.jump(target);
                block = DEAD_END;
            } else {
                Instruction end = index.at(index.blockEnd(block));
                block = end.opcode() == SpvOpLoopMerge ? loop(block, end) : block(block, stop);
            }
        }
        reading.leave();
        return block == AT_STOP;
    }

    private int loop(int header, Instruction merge) {
        int exit = merge.operand(0);
        int continueTarget = index.checked(merge.operand(1));
        Region outer = emitter.region();
        Loop.Hint hint = hint(merge.operand(2), Loop.Hint.NONE, Loop.Hint.UNROLL, Loop.Hint.DONT_UNROLL);
        reading.operations.beginLoop(header, merge);
        Loop loop = emitter.builder.addLoop(hint);
        Label outerExit = redirect(exit, loop.breaks());
        Label outerContinue = redirect(continueTarget, continueTarget == exit ? loop.breaks() : loop.continues());
        Loop around = innermost;
        innermost = loop;
        int outerLoop = reading.locals.enterLoop();

        emitter.open(loop.body());
        int next = block(header, continueTarget);
        boolean continued = next > 0 ? sequence(next, continueTarget) : next == AT_STOP;
        redirect(continueTarget, outerContinue);
        // With no continue to land there, the construct is simply the rest of the body.
        if (loop.continues().jumpCount() > 0) {
            emitter.close(loop.body(), outer);
            emitter.open(loop.latch());
            continued = true;
        }
        if (continued) {
            sequence(continueTarget, header);
        }
        emitter.close(loop.latch(), outer);

        reading.locals.leaveLoop(outerLoop);
        innermost = around;
        redirect(exit, outerExit);
        return loop.fallsThrough() ? exit : DEAD_END;
    }

    /** Loop and selection controls both keep their two hints in the low bits. */
    private static <T> T hint(int mask, T none, T first, T second) {
        return (mask & SECOND_HINT) != 0 ? second : (mask & FIRST_HINT) != 0 ? first : none;
    }

    /** Reads a block and the construct that it heads, if that is no loop. Returns what follows. */
    private int block(int block, int stop) {
        int end = index.blockEnd(block);
        for (int at = index.blockStart(block); at < end; ) {
            Instruction in = index.at(at);
            reading.operations.read(in);
            at = in.end();
        }
        Instruction merge = index.at(end);
        Instruction last = terminator(merge);
        reading.operations.begin(last);
        return switch (last.opcode()) {
            case SpvOpBranch -> edge(block, last.operand(0));
            case SpvOpBranchConditional ->
                merge.opcode() == SpvOpSelectionMerge ? selection(block, last, merge) : exitTest(block, last, stop);
            case SpvOpSwitch -> {
                int exit = merge.opcode() == SpvOpSelectionMerge ? merge.operand(0) : stop;
                yield new SwitchReader(reading, index, emitter, last, exit).read(block) ? exit : DEAD_END;
            }
            default -> leave(last);
        };
    }

    /** The terminator at or after a block's end. Some front ends put debug instructions before it. */
    private Instruction terminator(Instruction end) {
        Instruction in = end;
        while (in.opcode() == SpvOpLoopMerge
                || in.opcode() == SpvOpSelectionMerge
                || in.opcode() == SpvOpLine
                || in.opcode() == SpvOpNoLine
                || in.opcode() == SpvOpExtInst) {
            in = index.at(in.end());
        }
        return in;
    }

    private int selection(int block, Instruction branch, Instruction merge) {
        int exit = index.checked(merge.operand(0));
        If.Hint hint = hint(merge.operand(1), If.Hint.NONE, If.Hint.FLATTEN, If.Hint.DONT_FLATTEN);
        return fork(block, branch, exit, hint) ? exit : DEAD_END;
    }

    /** Reads both sides of a branch up to {@code stop}. Returns whether either gets there. */
    private boolean fork(int block, Instruction branch, int stop, If.Hint hint) {
        Instr condition = reading.values.condition(branch, 0);
        if (condition.isConstant()) {
            return sequence(edge(block, branch.operand(condition.imm() != 0 ? 1 : 2)), stop);
        }
        If node = emitter.builder.addIf(condition, hint);
        boolean thenGoesOn = side(node, 0, block, branch, stop);
        return side(node, 1, block, branch, stop) || thenGoesOn;
    }

    private boolean side(If node, int side, int block, Instruction branch, int stop) {
        emitter.open(node.side(side));
        boolean goesOn = sequence(edge(block, branch.operand(side + 1)), stop);
        emitter.close(node.side(side), node.region());
        return goesOn;
    }

    /** A branch with no merge block of its own: at least one side leaves the construct that it is in. */
    private int exitTest(int block, Instruction branch, int stop) {
        Instr condition = reading.values.condition(branch, 0);
        if (branch.operand(1) == branch.operand(2)) {
            return edge(block, branch.operand(1));
        }
        for (int side = 0; side < 2 && !condition.isConstant(); side++) {
            if (branch.operand(side + 1) != stop && isJumpTarget(branch.operand(side + 1))) {
                side(emitter.builder.addIf(condition, If.Hint.NONE), side, block, branch, stop);
                return edge(block, branch.operand(2 - side));
            }
        }
        return fork(block, branch, stop, If.Hint.NONE) ? AT_STOP : DEAD_END;
    }

    private int leave(Instruction last) {
        switch (last.opcode()) {
            case SpvOpReturn, SpvOpReturnValue -> leaveFunction(last);
            case SpvOpUnreachable -> {}
            case SpvOpKill, SpvOpTerminateInvocation -> terminate();
            case SpvOpIgnoreIntersectionKHR, SpvOpTerminateRayKHR, SpvOpEmitMeshTasksEXT, SpvOpAbortKHR -> {
                reading.opaque.read(last);
                terminate();
            }
            default -> throw last.invalid("follows a merge instruction");
        }
        return DEAD_END;
    }

    private void terminate() {
        emitter.builder.emit(Op.TERMINATE, 0, emitter.shader.bool(true));
    }

    private void leaveFunction(Instruction last) {
        boolean only = emitter.region() == frame.scope && frame.end.jumpCount() == 0;
        if (last.opcode() == SpvOpReturnValue) {
            Instr[] result = reading.values.row(last.operand(0));
            if (only) {
                frame.result = result;
            } else {
                if (frame.resultVariable == null) {
                    frame.resultVariable = reading.locals.declareTemporary(frame.resultType);
                }
                reading.memory.store(last, frame.resultVariable, result);
            }
        }
        if (!only) {
            emitter.builder.jump(frame.end);
        }
    }

    /** Stores what the phis of {@code to} take from {@code from}, and returns {@code to}. */
    int edge(int from, int to) {
        int[] words = index.module.words();
        int end = index.blockEnd(to);
        for (int at = index.blockStart(to); at < end; at += words[at] >>> 16) {
            int opcode = words[at] & 0xffff;
            if (opcode == SpvOpPhi) {
                storePhiOperand(index.at(at), from, (words[end] & 0xffff) == SpvOpLoopMerge);
            } else if (opcode != SpvOpLine && opcode != SpvOpNoLine && opcode != SpvOpExtInst) {
                break;
            }
        }
        return to;
    }

    private void storePhiOperand(Instruction phi, int from, boolean inHeader) {
        for (int i = 2; i < phi.count(); i += 2) {
            if (phi.operand(i + 1) == from) {
                reading.operations.begin(phi);
                reading.memory.store(phi, phiVariable(phi, inHeader), reading.values.row(phi.operand(i)));
                return;
            }
        }
        throw phi.invalid("has no value for block %" + from);
    }

    void phi(Instruction phi) {
        reading.values.define(phi, reading.memory.load(phiVariable(phi, false)));
    }

    /** The first edge into the phi's block makes it. */
    private Pointer phiVariable(Instruction phi, boolean inHeader) {
        int id = index.checked(phi.operand(1));
        Pointer variable = phiVariables[id];
        if (variable == null || owners[id] != frame.serial) {
            Type type = reading.types.get(phi.operand(0));
            variable = inHeader ? reading.locals.declare(type) : reading.locals.declareTemporary(type);
            phiVariables[id] = variable;
            owners[id] = frame.serial;
        }
        return variable;
    }
}
