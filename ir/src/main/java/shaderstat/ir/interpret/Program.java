package shaderstat.ir.interpret;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.interpret.ProgramStep.Target;

/** A shader as a flat list of steps in program order, so that an invocation can stop anywhere and go on later. */
final class Program {
    final ShaderInfo info;
    final int slotCount;
    final ProgramStep[] steps;

    /** The value in each register. */
    final List<Instr> values = new ArrayList<>();

    /** By register: its bits, if it holds a constant. */
    final long[] constants;

    /** The registers of undefined values. */
    final int[] undefs;

    private final List<ProgramStep> emitted = new ArrayList<>();
    private final IdentityHashMap<Label, Target> targets = new IdentityHashMap<>();
    private final IdentityHashMap<Instr, List<Instr>> extracts = new IdentityHashMap<>();
    private final Usage.Table usages;

    /** By id, one more than a value's register, or 0 if it has none yet. */
    private final int[] registers;

    private int maxDepth;

    /** The shader has passed the verifier, and does not change while this is in use. */
    Program(Shader shader) {
        info = shader.info();
        slotCount = shader.slotCount();
        usages = new Usage.Table(shader);
        registers = new int[shader.idBound()];
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.op() == Op.EXTRACT) {
                    extracts.computeIfAbsent(instr.arg(0), unused -> new ArrayList<>())
                            .add(instr);
                }
            }
        }
        region(shader.body(), 0);
        steps = emitted.toArray(new ProgramStep[0]);
        constants = values.stream().mapToLong(Instr::imm).toArray();
        undefs = IntStream.range(0, values.size())
                .filter(register -> values.get(register).op() == Op.UNDEF)
                .toArray();
    }

    /** The most loops around any step. */
    int maxDepth() {
        return maxDepth;
    }

    private void region(Region region, int depth) {
        for (Block block = region.first(); ; ) {
            block(block, depth);
            Construct construct = block.nextConstruct();
            if (construct == null) {
                return;
            }
            if (construct instanceof If branch) {
                branch(branch, depth);
            } else {
                loop((Loop) construct, depth);
            }
            block = construct.after();
        }
    }

    private void branch(If branch, int depth) {
        Target otherwise = new Target();
        Target end = new Target();
        emitted.add(new ProgramStep.Branch(register(branch.condition()), otherwise));
        region(branch.thenRegion(), depth);
        jump(end, branch.after(), 0);
        otherwise.index = emitted.size();
        region(branch.elseRegion(), depth);
        jump(end, branch.after(), 1);
        end.index = emitted.size();
    }

    private void loop(Loop loop, int depth) {
        Target header = new Target();
        Target latch = new Target();
        Target exit = new Target();
        targets.put(loop.continues(), latch);
        targets.put(loop.breaks(), exit);
        maxDepth = Math.max(maxDepth, depth + 1);
        emitted.add(new ProgramStep.Enter(depth));
        jump(header, loop.header(), 0);
        header.index = emitted.size();
        emitted.add(new ProgramStep.Iterate(depth));
        region(loop.body(), depth + 1);
        if (loop.latch() != loop.body()) {
            jump(latch, loop.latch().first(), loop.continues().jumpCount());
            latch.index = emitted.size();
            region(loop.latch(), depth + 1);
        }
        jump(header, loop.header(), 1);
        exit.index = emitted.size();
    }

    private void jump(Target target, Block landing, int edge) {
        int count = 0;
        for (Instr phi = landing.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            count++;
        }
        int[] from = new int[count];
        int[] to = new int[count];
        for (Instr phi = landing.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            from[--count] = register(phi.arg(edge));
            to[count] = register(phi);
        }
        emitted.add(new ProgramStep.Jump(target, from, to));
    }

    private void block(Block block, int depth) {
        for (Instr instr = block.firstAfterPhis(); instr != null; instr = instr.next()) {
            if (instr.op().isAlu()) {
                emitted.add(new ProgramStep.Alu(
                        instr,
                        instr.op(),
                        instr.flags(),
                        instr.bits(),
                        instr.arg(0).bits(),
                        register(instr),
                        operand(instr, 0),
                        operand(instr, 1),
                        operand(instr, 2)));
            } else if (instr.op() != Op.EXTRACT) {
                emitted.add(CrossLane.meets(instr.op()) ? new ProgramStep.Meet(action(instr), depth) : action(instr));
            }
        }
        Label label = block.jump();
        if (label != null) {
            Block landing = label.isBreak()
                    ? label.loop().after()
                    : label.loop().latch().first();
            jump(Objects.requireNonNull(targets.get(label)), landing, landing.hasPhis() ? label.edgeOf(block) : 0);
        }
    }

    private ProgramStep.Action action(Instr instr) {
        int[] args = new int[instr.argCount()];
        for (int i = 0; i < args.length; i++) {
            args[i] = register(instr.arg(i));
        }
        List<Instr> given = instr.bits() > 0 ? List.of(instr) : extracts.getOrDefault(instr, List.of());
        ProgramStep.Result[] results = new ProgramStep.Result[given.size()];
        for (int i = 0; i < results.length; i++) {
            Instr value = given.get(i);
            int index = value == instr ? 0 : (int) value.imm();
            results[i] = new ProgramStep.Result(register(value), index, value.bits(), usages.of(value));
        }
        return new ProgramStep.Action(instr, StableHashes.of(instr), args, results);
    }

    private int operand(Instr instr, int index) {
        return register(instr.arg(index < instr.argCount() ? index : 0));
    }

    private int register(Instr value) {
        if (registers[value.id()] == 0) {
            values.add(value);
            registers[value.id()] = values.size();
        }
        return registers[value.id()] - 1;
    }
}
