package shaderstat.passes.offsets;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.OffsetRule;
import shaderstat.passes.offsets.ConstantExtractor.Split;
import shaderstat.passes.offsets.OffsetDecision.Outcome;
import shaderstat.passes.range.UpperBounds;

/** Moves constants from the offset of a load, store or atomic into its base, which the hardware adds for nothing. */
public final class FoldOffsets implements Pass {
    private enum Mode {
        RECURSIVE,
        ITERATIVE
    }

    private static final Option.Choice<Mode> MODE = new Option.Choice<>(
            "offsets.mode",
            List.of(Mode.values()),
            "Whether all constants leave a sum in one walk, or one in each of repeated steps");

    private static final int OFFSET = 1;

    @Override
    public String name() {
        return "fold-offsets";
    }

    @Override
    public String summary() {
        return "Moves constants out of the offsets of memory accesses into their bases";
    }

    @Override
    public List<Option> options() {
        return List.of(MODE);
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        context.decisions().dropRefusals(OffsetDecision.class);
        Folder folder = null;
        Map<Space, Long> wanted = new EnumMap<>(Space.class);
        boolean changed = false;
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (!instr.op().accessesMemory() || !mayHoldConstant(instr.arg(OFFSET))) {
                    continue;
                }
                Space space = instr.resource().space();
                OffsetRule rule = context.gpu().offsets(space);
                long base = 1;
                if (rule.max() > 0) {
                    folder = folder == null ? new Folder(shader, context) : folder;
                    long oldBase = instr.imm();
                    base = folder.fold(instr, rule);
                    changed |= instr.imm() != oldBase;
                }
                wanted.put(space, Math.max(base, wanted.getOrDefault(space, 1L)));
            }
        }
        for (Map.Entry<Space, Long> asked : wanted.entrySet()) {
            // GPUs whose limits differ only beyond what this shader wants have done the same.
            Space space = asked.getKey();
            long base = asked.getValue();
            context.ask(gpu -> gpu.offsets(space).upTo(base));
        }
        return changed;
    }

    private static boolean mayHoldConstant(Instr offset) {
        return offset.op() == Op.IADD || (offset.isConstant() && offset.imm() != 0);
    }

    /** The state of one run, which is made only if the shader has something to fold. */
    private static final class Folder {
        private final PassContext context;
        private final boolean iterative;
        private final ConstantExtractor wrapping;
        private final ConstantExtractor proving;

        Folder(Shader shader, PassContext context) {
            this.context = context;
            iterative = context.chosen(MODE) == Mode.ITERATIVE;
            wrapping = new ConstantExtractor(shader, null, iterative);
            proving = new ConstantExtractor(shader, new UpperBounds(shader), iterative);
        }

        /** Returns the base that the access would have had without a limit. */
        long fold(Instr access, OffsetRule rule) {
            ConstantExtractor extractor = rule.allowsWrap() ? wrapping : proving;
            long oldBase = access.imm();
            long wanted = 0;
            boolean again = true;
            while (again) {
                wanted = Math.max(wanted, access.imm() + extractor.total(access.arg(OFFSET)));
                Split split = extractor.split(access.arg(OFFSET), Math.max(0, rule.max() - access.imm()));
                access.setArg(OFFSET, split.rest());
                access.setImm(access.imm() + split.taken());
                again = iterative && split.taken() > 0;
                // A sum that is used twice in the next doubles the steps, so they are not bounded by the shader's size.
                context.spend(1);
            }
            if (context.decisions().isDetailed()) {
                record(access, access.imm() - oldBase, extractor);
            }
            return wanted;
        }

        private void record(Instr access, long folded, ConstantExtractor extractor) {
            record(access, Outcome.FOLDED, folded);
            long allowed = extractor.total(access.arg(OFFSET));
            record(access, Outcome.PAST_LIMIT, allowed);
            record(access, Outcome.MAY_WRAP, wrapping.total(access.arg(OFFSET)) - allowed);
        }

        private void record(Instr access, Outcome outcome, long bytes) {
            if (bytes > 0) {
                context.decisions()
                        .add(new OffsetDecision(
                                access.origin(), access.op(), access.resource().space(), outcome, bytes, access.imm()));
            }
        }
    }
}
