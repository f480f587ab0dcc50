package shaderstat.passes.proof;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.edit.Cloner;
import shaderstat.ir.interpret.Baseline;
import shaderstat.ir.interpret.Baseline.Outcome;
import shaderstat.ir.verify.InvalidIrException;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.algebra.RuleCheck;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.scalar.Simplify;

/**
 * Runs a shader before and after a revision's passes, and asks that the results agree in every bit. An inexact rule may
 * rightly change bits, and through a branch everything after them. So where one has, each such rule is checked alone,
 * and the rest of the passes with those rules off. Threads can share one.
 */
public final class RevisionCheck {
    private final GpuModel gpu;
    private final Revision asGiven;
    private final Revision exact;
    private final Map<RewriteRule, Optional<String>> faults = new ConcurrentHashMap<>();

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
        options.put(Simplify.INEXACT.name(), 0L);
        this.exact = new Revision(revision.name(), revision.description(), revision.steps(), options, revision.rules());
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
            return judge(shader, seed);
        } catch (Blame blame) {
            return blame.mismatch;
        }
    }

    private CheckResult judge(Shader shader, long seed) {
        Compiled compiled = compile(shader, asGiven, null);
        Baseline baseline = Baseline.of(shader, wrappingSpaces(gpu), seed);
        Outcome outcome = baseline.compare(compiled.shader());
        boolean inexact = compiled.usedInexactRule() && outcome instanceof Outcome.Different;
        if (inexact) {
            if (hasFloatControls(shader)) {
                Baseline controlled = baseline.ofControlledFloats(wrappingSpaces(gpu), seed);
                blameIfDifferent(controlled.compare(compiled.shader()), shader, asGiven, controlled);
            }
            outcome = baseline.compare(compile(shader, exact, null).shader());
        }
        blameIfDifferent(outcome, shader, inexact ? exact : asGiven, baseline);
        return outcome instanceof Outcome.Unknown unknown
                ? new CheckResult.NotJudged(unknown.why().reason())
                : new CheckResult.Agrees(baseline.reachedCount(), baseline.instructionCount(), inexact);
    }

    /** Running the shader after every pass is slow, so that waits until there is something to find. */
    private void blameIfDifferent(Outcome outcome, Shader shader, Revision revision, Baseline baseline) {
        if (outcome instanceof Outcome.Different) {
            compile(shader, revision, baseline);
            throw new IllegalStateException("the passes gave another result when they were repeated");
        }
    }

    private static boolean hasFloatControls(Shader shader) {
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.has(Instr.EXACT | Instr.KEEP_SPECIALS)) {
                    return true;
                }
            }
        }
        return false;
    }

    private record Compiled(Shader shader, boolean usedInexactRule) {}

    private Compiled compile(Shader original, Revision revision, @Nullable Baseline baseline) {
        Shader copy = Cloner.copyOf(original);
        PassContext record = PassManager.run(copy, gpu, revision, (pass, changed, shader, context) -> {
            if (!changed) {
                return;
            }
            if (pass.appliesRules()) {
                checkInexactRules(pass, context);
            }
            try {
                Verifier.verify(shader);
            } catch (InvalidIrException e) {
                throw new Blame(pass, "the IR is invalid: " + e.getMessage());
            }
            if (baseline != null && baseline.compare(shader) instanceof Outcome.Different different) {
                throw new Blame(pass, different.how());
            }
        });
        Verifier.verify(copy);
        return new Compiled(copy, record.firings().keySet().stream().anyMatch(RewriteRule::isInexact));
    }

    private void checkInexactRules(Pass pass, PassContext context) {
        for (RewriteRule rule : context.firings().keySet()) {
            Optional<String> fault =
                    rule.isInexact() ? faults.computeIfAbsent(rule, RuleCheck::fault) : Optional.empty();
            if (fault.isPresent()) {
                throw new Blame(pass, "the rule " + rule.text() + " (" + rule.place() + ") is wrong: " + fault.get());
            }
        }
    }
}
