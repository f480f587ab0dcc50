package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.Step;

/** Mistakes that such passes really make. Each is the real pass, with a wrong step before or after it. */
enum PlantedFault {
    /** Takes {@code i < n} for {@code i <= n}. */
    ONE_TRIP_TOO_MANY("unroll", "invocation") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            forEach(shader, test -> {
                if ((test.op() == Op.ULT || test.op() == Op.UGE)
                        && test.arg(0).op() == Op.PHI
                        && test.arg(1).isConstant()) {
                    test.setArg(1, shader.constant(32, test.arg(1).imm() + 1));
                }
            });
            return real.run(shader, context);
        }
    },
    /** Maps the header's phis one after another, so that a swap copies one value twice. */
    PHIS_IN_SEQUENCE("unroll", "invocation") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            forEach(shader, phi -> {
                boolean inHeader = phi.block().region().parent() instanceof Loop loop && phi.block() == loop.header();
                if (inHeader
                        && phi.op() == Op.PHI
                        && phi.arg(1).op() == Op.PHI
                        && phi.arg(1).block() == phi.block()) {
                    phi.setArg(1, phi.arg(1).arg(1));
                }
            });
            return real.run(shader, context);
        }
    },
    /** Takes every {@code continue} for a trailing one, and leaves the code after it unguarded. */
    CONTINUE_DROPPED("lower-continues", "invocation") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            for (Block block = shader.body().first();
                    block != null;
                    block = shader.body().successor(block)) {
                if (block.jump() != null && !block.jump().isBreak()) {
                    block.removeJump();
                }
            }
            return real.run(shader, context);
        }
    },
    /** Deletes the continue construct of a loop that does continue. */
    CONSTRUCT_DELETED("lower-continues", "a loop no longer ends") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            forEach(shader, store -> {
                if (store.op() == Op.STORE_VAR
                        && store.block().region().parent() instanceof Loop loop
                        && store.block().region() == loop.continueConstruct()) {
                    store.remove();
                }
            });
            return real.run(shader, context);
        }
    },
    /** Splits a sum that may wrap, as it could on a GPU whose adder wraps too. */
    WRAP_IGNORED("fold-offsets", "invocation") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            return real.run(shader, new PassContext(GpuModels.load("navi21"), Map.of()));
        }
    },
    /** Moves one word less into the base than it takes from the offset. */
    BASE_TOO_SMALL("fold-offsets", "invocation") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            boolean changed = real.run(shader, context);
            forEach(shader, access -> {
                if (access.op() == Op.LOAD && access.imm() > 0) {
                    access.setImm(access.imm() - 4);
                }
            });
            return changed;
        }
    },

    /** Applies the inexact rules where the source forbids them. */
    FLOAT_CONTROLS_IGNORED("simplify", "invocation") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            forEach(shader, instr -> instr.setFlags(instr.flags() & ~Instr.FLOAT_CONTROLS));
            return real.run(shader, context);
        }
    },

    /** Gives a load after an acquire the value of the one before it. */
    LOAD_FORWARDED_ACROSS_ACQUIRE("simplify", "invocation") {
        @Override
        boolean run(Pass real, Shader shader, PassContext context) {
            List<Instr> barriers = new ArrayList<>();
            forEach(shader, instr -> {
                if (instr.op() == Op.MEMORY_BARRIER) {
                    barriers.add(instr);
                }
            });
            // For the length of the pass they are effects that leave memory alone.
            barriers.forEach(barrier -> barrier.rewrite(Op.END_PRIMITIVE));
            boolean changed = real.run(shader, context);
            barriers.forEach(barrier -> barrier.rewrite(Op.MEMORY_BARRIER));
            return changed;
        }
    };

    final String pass;
    final String symptom;

    PlantedFault(String pass, String symptom) {
        this.pass = pass;
        this.symptom = symptom;
    }

    abstract boolean run(Pass real, Shader shader, PassContext context);

    Revision plantIn(Revision revision) {
        List<Step> steps = new ArrayList<>(revision.steps());
        steps.replaceAll(
                step -> step instanceof Step.Run run && run.pass().name().equals(pass)
                        ? Step.Run.of(new Faulty(run.pass(), this))
                        : step);
        return new Revision(revision.name(), revision.description(), steps, revision.options());
    }

    private static void forEach(Shader shader, Consumer<Instr> action) {
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                action.accept(instr);
            }
        }
    }

    private record Faulty(Pass real, PlantedFault fault) implements Pass {
        @Override
        public String name() {
            return real.name();
        }

        @Override
        public String summary() {
            return real.summary();
        }

        @Override
        public List<Option> options() {
            return real.options();
        }

        @Override
        public boolean run(Shader shader, PassContext context) {
            return fault.run(real, shader, context);
        }
    }
}
