package shaderstat.passes.proof;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import shaderstat.ir.Builder;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.ir.Variable;
import shaderstat.ir.edit.ControlFlow;
import shaderstat.ir.edit.JumpLowering;

/**
 * Makes a compute shader from a seed, in the form that the SPIR-V reader gives: variables and no phis, with returns and
 * switches lowered. A loop's counter is always stepped, so nearly every program ends.
 */
final class ProgramGenerator {
    private static final int INVOCATIONS = 4;
    private static final int MAX_DEPTH = 4;
    private static final int MAX_TRIPS = 6;

    /** Counters start near these, so that they wrap as signed and as unsigned numbers. */
    private static final List<Long> STARTS = List.of(0L, 0L, 0L, 0L, -1L, 127L, 255L, 32767L, 0x7fffffffL);

    /** Where the jumps at the cursor go; null where there is no such jump. */
    private record Exits(Label breaks, Label continues, Label returns) {}

    /** A loop's test, which holds while it goes on, and its step. */
    private record Induction(Supplier<Instr> test, Runnable step) {}

    private final Random random;
    private final Shader shader = new Shader(new ShaderInfo(Stage.CS, INVOCATIONS, 1, 1, 1024, 0, 0));
    private final Builder builder = new Builder(shader);
    private final Expressions values;
    private int statementsLeft;

    private ProgramGenerator(long seed) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
        values = new Expressions(random, builder);
        statementsLeft = 3 + random.nextInt(20);
    }

    static Shader generate(long seed) {
        return new ProgramGenerator(seed).program();
    }

    private Shader program() {
        List<Variable> variables = List.of(values.integers, values.floats, values.array);
        for (Variable variable : variables) {
            for (int slot = 0; slot < variable.slots(); slot++) {
                Instr start =
                        random.nextBoolean() ? values.uniform() : values.alu(Op.IADD, values.lane(), values.constant());
                builder.storeVariable(
                        variable, slot, variable == values.floats ? builder.convert(Op.I2F, 32, start) : start);
            }
        }
        for (int slot = 0; slot < values.structure.slots(); slot++) {
            builder.storeVariable(values.structure, slot, values.alu(Op.IADD, values.lane(), builder.int32(slot)));
        }
        while (statementsLeft > 0) {
            call(0);
        }
        for (Variable variable : variables) {
            for (int slot = 0; slot < variable.slots(); slot++) {
                Instr offset = values.alu(Op.IMUL, values.lane(), builder.int32(64));
                builder.emit(Op.STORE, 0, values.handle(Expressions.DATA), offset, builder.loadVariable(variable, slot))
                        .setDetail(Expressions.DATA)
                        .setImm(1024 + 4L * (variable.firstSlot() + slot));
            }
        }
        return shader;
    }

    /** An inlined function, which may return early. */
    private void call(int depth) {
        Label returns = new Label();
        scope(returns, () -> statements(new Exits(null, null, returns), depth));
    }

    private void scope(Label end, Runnable contents) {
        Region outside = builder.block().region();
        Region scope = new Region();
        builder.atEnd(scope.last());
        contents.run();
        JumpLowering.lower(shader, scope, end);
        ControlFlow.splice(shader, outside.last(), null, scope);
        builder.atEnd(outside.last());
    }

    private void statements(Exits exits, int depth) {
        for (int count = 1 + random.nextInt(3); count > 0 && statementsLeft > 0; count--) {
            statementsLeft--;
            builder.from(new Origin(0, null, 0));
            switch (random.nextInt(depth < MAX_DEPTH ? 14 : 5)) {
                case 0, 1, 2, 3 -> assignment();
                case 4, 5 -> branch(values.condition(1), () -> jump(exits), () -> {});
                case 6, 7 -> branch(values.condition(1), () -> side(exits, depth), () -> side(exits, depth));
                case 8 -> branch(values.condition(1), () -> side(exits, depth), () -> {});
                case 9 -> choose(exits, depth);
                default -> {
                    if (random.nextInt(8) == 0) {
                        call(depth + 1);
                    } else {
                        loop(exits, depth);
                    }
                }
            }
        }
    }

    private void assignment() {
        switch (random.nextInt(20)) {
            case 0, 1 -> builder.storeVariable(values.floats, random.nextInt(values.floats.slots()), values.real(3));
            case 2, 3 -> values.accessArray(Op.STORE_VAR, 0, values.integer(1));
            case 4, 5, 6 -> values.access(Op.STORE, 0, values.integer(1));
            case 7 -> accumulate(values.access(Op.ATOMIC, 32, values.integer(0)).setCombiner(Op.IADD));
            case 8 -> builder.emit(Op.BARRIER, 0);
            case 9 ->
                accumulate(
                        builder.emit(Op.INCLUSIVE_SCAN, 32, values.integer(0)).setCombiner(Op.IADD));
            case 10, 11 ->
                builder.storeVariable(values.integers, random.nextInt(values.integers.slots()), values.integer(2));
            case 12, 13 -> repeatedAccess();
            case 14 -> values.accessStructure(Op.STORE_VAR, 0, values.integer(1), values.integer(0));
            case 15 -> values.access(Op.STORE, 0, values.real(3));
            default -> accumulate(values.integer(3));
        }
    }

    /** Two accesses to one word, of which a pass may drop one unless an acquire or a release stands between them. */
    private void repeatedAccess() {
        Instr first = random.nextBoolean() ? values.access(Op.LOAD, 32) : values.access(Op.STORE, 0, values.integer(0));
        if (first.op() == Op.LOAD) {
            accumulate(first);
        }
        if (random.nextBoolean()) {
            builder.emit(Op.MEMORY_BARRIER, 0);
        }
        if (random.nextBoolean()) {
            accumulate(values.accessAgain(first, Op.LOAD, 32));
        } else {
            values.accessAgain(first, Op.STORE, 0, values.integer(1));
        }
    }

    /** The variable then depends on every value that went into it, and on their order. */
    private void accumulate(Instr value) {
        int slot = random.nextInt(values.integers.slots());
        Instr old = values.alu(Op.IMUL, builder.loadVariable(values.integers, slot), builder.int32(3));
        builder.storeVariable(values.integers, slot, values.alu(Op.IADD, old, value));
    }

    private void branch(Instr condition, Runnable thenSide, Runnable elseSide) {
        If branch = builder.addIf(
                condition, random.nextInt(6) == 0 ? values.pick(List.of(If.Hint.values())) : If.Hint.NONE);
        builder.atEnd(branch.thenRegion().last());
        thenSide.run();
        builder.atEnd(branch.elseRegion().last());
        elseSide.run();
        builder.atEnd(branch.region().last());
    }

    private void side(Exits exits, int depth) {
        statements(exits, depth + 1);
        if (random.nextInt(3) == 0) {
            jump(exits);
        }
    }

    private void jump(Exits exits) {
        int choice = random.nextInt(5);
        Label target = choice < 2 ? exits.breaks() : choice < 4 ? exits.continues() : exits.returns();
        if (target == null) {
            assignment();
        } else {
            builder.jump(target);
        }
    }

    /** A switch whose cases may fall through, as a row of ifs. */
    private void choose(Exits exits, int depth) {
        Instr selector = values.alu(Op.IAND, values.integer(1), builder.int32(3));
        Label end = new Label();
        scope(end, () -> {
            for (int value = 0; value < 3; value++) {
                Instr reached = values.alu(Op.UGE, builder.int32(value), selector);
                branch(reached, () -> side(new Exits(end, exits.continues(), exits.returns()), depth), () -> {});
            }
        });
    }

    private void loop(Exits exits, int depth) {
        Variable counter = values.variable(values.pick(List.of(32, 32, 32, 32, 32, 8, 16, 64)), 1);
        Induction induction =
                counter.bits(0) == 32 && random.nextInt(8) == 0 ? floatInduction(counter) : induction(counter);
        if (random.nextInt(6) == 0) {
            flaggedLoop(counter, induction, exits, depth);
            return;
        }
        Loop loop = builder.addLoop(random.nextInt(5) == 0 ? values.pick(List.of(Loop.Hint.values())) : Loop.Hint.NONE);
        boolean hasConstruct = random.nextInt(4) > 0;
        boolean testsFirst = random.nextInt(4) > 0;
        Exits inside = new Exits(loop.breaks(), hasConstruct ? loop.continues() : null, exits.returns());
        values.counters.add(counter);
        builder.atEnd(loop.body().last());
        if (random.nextInt(5) == 0) {
            statements(new Exits(loop.breaks(), null, exits.returns()), depth + 1);
        }
        if (testsFirst) {
            exitTest(loop, induction);
        }
        statements(inside, depth + 1);
        if (random.nextInt(6) == 0) {
            jump(inside);
        }
        if (hasConstruct || builder.block().jump() == null) {
            latch(hasConstruct ? loop.addContinueConstruct() : loop.body(), induction, testsFirst, depth);
        }
        values.counters.remove(counter);
        builder.atEnd(loop.region().last());
    }

    /** A loop that steps its counter at the top, on every trip but the first. */
    private void flaggedLoop(Variable counter, Induction induction, Exits exits, int depth) {
        Variable started = values.variable(1, 1);
        builder.storeVariable(started, 0, shader.bool(false));
        Loop loop = builder.addLoop(Loop.Hint.NONE);
        values.counters.add(counter);
        builder.atEnd(loop.body().last());
        if (random.nextBoolean()) {
            assignment();
        }
        Runnable step = () -> {
            induction.step().run();
            if (random.nextInt(3) == 0) {
                branch(values.condition(1), () -> builder.jump(loop.breaks()), () -> {});
            }
        };
        branch(builder.loadVariable(started, 0), step, random.nextBoolean() ? this::assignment : () -> {});
        builder.storeVariable(started, 0, shader.bool(true));
        exitTest(loop, induction);
        statements(new Exits(loop.breaks(), null, exits.returns()), depth + 1);
        values.counters.remove(counter);
        builder.atEnd(loop.region().last());
    }

    private void latch(Region region, Induction induction, boolean tested, int depth) {
        builder.atEnd(region.last());
        if (random.nextInt(8) == 0) {
            statements(new Exits(null, null, null), depth + 1);
        }
        induction.step().run();
        if (!tested) {
            exitTest((Loop) region.owner(), induction);
        }
    }

    private void exitTest(Loop loop, Induction induction) {
        Runnable leave = () -> {
            if (random.nextInt(6) == 0) {
                assignment();
            }
            builder.jump(loop.breaks());
        };
        if (random.nextBoolean()) {
            branch(induction.test().get(), () -> {}, leave);
        } else {
            branch(values.alu(Op.INOT, induction.test().get()), leave, () -> {});
        }
    }

    /** Steps a counter some times to find its limit, and then picks a test that fails within a few more. */
    private Induction induction(Variable counter) {
        int bits = counter.bits(0);
        Op op = values.pick(List.of(Op.IADD, Op.IADD, Op.IADD, Op.IADD, Op.ISUB, Op.IMUL, Op.ISHL, Op.ISHR, Op.USHR));
        boolean shifts = op.signature().operand(1).size() == 32;
        Instr step = shader.constant(shifts ? 32 : bits, values.pick(List.of(1, 1, 1, 2, 3, shifts ? 7 : -1)));
        Instr start = shader.constant(bits, values.pick(STARTS) + (random.nextBoolean() ? 0 : random.nextInt(7) - 3));
        long[] sequence = new long[2 * MAX_TRIPS];
        sequence[0] = start.imm();
        for (int i = 1; i < sequence.length; i++) {
            sequence[i] = op.evaluate(bits, bits, sequence[i - 1], step.imm(), 0);
        }
        Instr limit = shader.constant(bits, sequence[random.nextInt(MAX_TRIPS)] + (random.nextInt(4) == 0 ? 1 : 0));
        Op test = values.pick(List.of(Op.ILT, Op.ILT, Op.ULT, Op.IGE, Op.UGE, Op.INE, Op.IEQ));
        boolean swapped = random.nextInt(3) == 0;
        boolean ends = false;
        for (int i = 1; i < sequence.length; i++) {
            ends |= test.evaluate(1, bits, swapped ? limit.imm() : sequence[i], swapped ? sequence[i] : limit.imm(), 0)
                    == 0;
        }
        if (!ends || (bits == 32 && random.nextInt(5) == 0)) {
            return bits == 32 ? boundedInduction(counter) : induction(counter);
        }
        builder.storeVariable(counter, 0, start);
        return new Induction(
                () -> swapped
                        ? values.alu(test, limit, builder.loadVariable(counter, 0))
                        : values.alu(test, builder.loadVariable(counter, 0), limit),
                () -> builder.storeVariable(counter, 0, values.alu(op, builder.loadVariable(counter, 0), step)));
    }

    /** Counts up to a limit that is not known until the shader runs. */
    private Induction boundedInduction(Variable counter) {
        Op bound = values.pick(List.of(Op.IAND, Op.UMIN, Op.IMIN, Op.UMOD));
        Instr limit = values.alu(bound, values.integer(0), builder.int32(1 + random.nextInt(Expressions.ARRAY_LENGTH)));
        Op test = bound == Op.IMIN || random.nextBoolean() ? Op.ILT : Op.ULT;
        builder.storeVariable(counter, 0, random.nextInt(5) == 0 ? values.lane() : builder.int32(random.nextInt(2)));
        return new Induction(
                () -> values.alu(test, builder.loadVariable(counter, 0), limit),
                () -> builder.storeVariable(
                        counter, 0, values.alu(Op.IADD, builder.loadVariable(counter, 0), builder.int32(1))));
    }

    /** Tenths do not add up exactly, so a trip count from a division would be wrong. */
    private Induction floatInduction(Variable counter) {
        double step = values.pick(List.of(0.1, 0.25, 1.0, 0.3));
        Instr limit = shader.floatConstant(32, step * random.nextInt(2 * MAX_TRIPS));
        boolean inclusive = random.nextBoolean();
        builder.storeVariable(counter, 0, shader.floatConstant(32, 0));
        return new Induction(
                () -> inclusive
                        ? values.alu(Op.FGE, limit, builder.loadVariable(counter, 0))
                        : values.alu(Op.FLT, builder.loadVariable(counter, 0), limit),
                () -> builder.storeVariable(
                        counter,
                        0,
                        values.alu(Op.FADD, builder.loadVariable(counter, 0), shader.floatConstant(32, step))));
    }
}
