package shaderstat.passes.scalar;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import shaderstat.ir.Shader;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.algebra.UseCounts;

/** The local simplifications, as one pass that makes them all in a single walk and as a pass for each alone. */
public final class Simplify implements Pass {
    public static final Option.Flag INEXACT = new Option.Flag(
            "algebraic.inexact", true, "Apply the rules that may change a float result in a way that Vulkan allows.");

    /** One kind of simplification. */
    public enum Part {
        FOLD_CONSTANTS("Works out operations on constants and on undefined values."),
        ALGEBRAIC("Applies the table of algebraic rules."),
        CSE("Reuses a value that has been computed before."),
        PROPAGATE_COPIES(
                "Gives a load the value last stored or loaded there, and a condition its value inside its if."),
        REMOVE_PHIS("Removes phis that can have only one value, or that repeat another."),
        DEAD_CONTROL_FLOW("Removes ifs with a constant condition, and code that control cannot reach.");

        private final String passName = name().toLowerCase(Locale.ROOT).replace('_', '-');
        private final String summary;

        @SuppressWarnings("ImmutableEnumChecker") // An option's list of choices is unmodifiable.
        private final Option.Flag option;

        Part(String summary) {
            this.summary = summary;
            option = new Option.Flag("simplify." + passName, true, "Do the work of " + passName + ".");
        }
    }

    private final String name;
    private final String summary;
    private final Set<Part> parts;
    private final boolean late;

    private Simplify(String name, String summary, Set<Part> parts, boolean late) {
        this.late = late;
        this.name = name;
        this.summary = summary;
        this.parts = parts;
    }

    public static Pass all() {
        return new Simplify(
                "simplify", "Does the work of the next six passes in one walk.", EnumSet.allOf(Part.class), false);
    }

    /** The late rules count a value's users, which misleads before CSE has merged them, so they have their own pass. */
    public static Pass late() {
        return new Simplify(
                "late-algebra",
                "As simplify, and applies the rules that need ranges or counts of users.",
                EnumSet.allOf(Part.class),
                true);
    }

    public static Pass only(Part part) {
        return new Simplify(part.passName, part.summary, EnumSet.of(part), false);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String summary() {
        return summary;
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>();
        for (Part part : parts) {
            if (parts.size() > 1) {
                options.add(part.option);
            }
        }
        if (parts.contains(Part.ALGEBRAIC)) {
            options.add(INEXACT);
        }
        return options;
    }

    @Override
    public boolean mayGainFrom(Pass other) {
        return other != this && !(other instanceof DeadCode);
    }

    @Override
    public boolean appliesRules() {
        return parts.contains(Part.ALGEBRAIC);
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        Set<Part> chosen = EnumSet.noneOf(Part.class);
        for (Part part : parts) {
            if (parts.size() == 1 || context.isOn(part.option)) {
                chosen.add(part);
            }
        }
        Simplifier walk = new Simplifier(shader, context, chosen, late ? UseCounts.of(shader) : null);
        boolean changed = walk.run();
        while (walk.isUnfinished()) {
            context.spend(shader.idBound());
            walk = new Simplifier(shader, context, chosen, late ? UseCounts.of(shader) : null);
            walk.run();
        }
        return changed;
    }
}
