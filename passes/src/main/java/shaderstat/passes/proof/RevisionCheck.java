package shaderstat.passes.proof;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.edit.Cloner;
import shaderstat.ir.interpret.Baseline;
import shaderstat.ir.interpret.Baseline.Outcome;
import shaderstat.ir.verify.InvalidIrException;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.Pass;
import shaderstat.passes.algebra.Rewriter;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.revision.Revision;

/**
 * Runs a shader before and after a revision's passes. Results must agree in every bit, so the float rules that may
 * change bits are switched off; with them on, only the IR's validity is checked. Immutable, so threads can share one.
 */
public final class RevisionCheck {
    private final GpuModel gpu;
    private final Revision asGiven;
    private final Revision exact;

    /** Stops the passes at the one that is to blame. */
    private static final class Blame extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient CheckResult.Mismatch mismatch;

        Blame(Pass pass, String how) {
            this.mismatch = new CheckResult.Mismatch(pass.name(), how);
        }
    }

    public RevisionCheck(GpuModel gpu, Revision revision) {
        this.gpu = gpu;
        this.asGiven = revision;
        Map<String, Long> options = new HashMap<>(revision.options());
        options.put(Rewriter.INEXACT.name(), 0L);
        this.exact = new Revision(revision.name(), revision.description(), revision.steps(), options);
    }

    /** The spaces in which the GPU wraps an offset plus a base at 32 bits. */
    public static Set<Space> wrappingSpaces(GpuModel gpu) {
        Set<Space> spaces = EnumSet.allOf(Space.class);
        spaces.removeIf(space -> !gpu.offsets(space).allowsWrap());
        return spaces;
    }

    /** Leaves the shader as it is. */
    public CheckResult check(Shader shader, long seed) {
        Verifier.verify(shader);
        try {
            if (!asGiven.options().equals(exact.options())) {
                compile(shader, asGiven, null);
            }
            Shader compiled = compile(shader, exact, null);
            Baseline baseline = new Baseline(shader, wrappingSpaces(gpu), seed);
            Outcome outcome = baseline.compare(compiled);
            if (outcome instanceof Outcome.Different) {
                // Running the shader after every pass is slow, so that waits until there is something to find.
                compile(shader, exact, baseline);
                throw new IllegalStateException("the passes gave another result when they were repeated");
            }
            return outcome instanceof Outcome.Unknown unknown
                    ? new CheckResult.NotJudged(unknown.why().reason())
                    : new CheckResult.Agrees(baseline.reachedCount(), baseline.instructionCount());
        } catch (Blame blame) {
            return blame.mismatch;
        }
    }

    private Shader compile(Shader original, Revision revision, @Nullable Baseline baseline) {
        Shader copy = Cloner.copyOf(original);
        PassManager.run(copy, gpu, revision, (pass, changed, shader, context) -> {
            try {
                Verifier.verify(shader);
            } catch (InvalidIrException e) {
                throw new Blame(pass, "the IR is invalid: " + e.getMessage());
            }
            if (baseline != null && baseline.compare(shader) instanceof Outcome.Different different) {
                throw new Blame(pass, different.how());
            }
        });
        return copy;
    }
}
