package shaderstat.passes;

import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.ShaderException;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.algebra.RuleSet;
import shaderstat.passes.gpu.GpuModel;

/**
 * What a pass may know beside the shader, and the record of one compile.
 *
 * <p>It remembers every question asked about an option. A result is reused under any revision that would answer them
 * all alike, so a pass should ask as late and as little as it can.
 */
public final class PassContext {
    /** In instructions visited. A shader at the IR's size limit still gets over a hundred passes. */
    public static final long MAX_WORK = 200_000_000;

    private final GpuModel gpu;
    private final Map<String, Long> values;
    private final Map<String, OptionRange> consulted = new LinkedHashMap<>();
    private final RuleSet rules;
    private final IdentityHashMap<Function<GpuModel, ?>, Object> answers = new IdentityHashMap<>(4);
    private final Map<RewriteRule, Integer> firings = new LinkedHashMap<>();
    private final DecisionLog decisions;
    private long work;

    /** An option that {@code values} does not name has its default. */
    public PassContext(GpuModel gpu, Map<String, Long> values) {
        this(gpu, values, RuleSet.SHIPPED);
    }

    public PassContext(GpuModel gpu, Map<String, Long> values, RuleSet rules) {
        this(gpu, values, rules, new DecisionLog());
    }

    private PassContext(GpuModel gpu, Map<String, Long> values, RuleSet rules, DecisionLog decisions) {
        this.rules = rules;
        this.gpu = gpu;
        this.values = values;
        this.decisions = decisions;
    }

    /** For measuring and for wording decisions. A pass uses {@link #ask}. */
    public GpuModel gpu() {
        return gpu;
    }

    /** What the GPU answers. A compile serves every GPU that would have given equal answers. */
    public <T> T ask(Function<GpuModel, T> question) {
        T answer = question.apply(gpu);
        answers.put(question, answer);
        return answer;
    }

    /** The same record for another GPU, or null if that would have answered something otherwise. */
    public @Nullable PassContext on(GpuModel other) {
        for (Map.Entry<Function<GpuModel, ?>, Object> asked : answers.entrySet()) {
            if (!asked.getValue().equals(asked.getKey().apply(other))) {
                return null;
            }
        }
        return copy(other, values, rules);
    }

    /** The same record, to carry on under other values, which it must {@linkplain #holdsFor hold for}. */
    public PassContext carriedOver(Map<String, Long> otherValues, RuleSet otherRules) {
        if (!holdsFor(otherValues)) {
            throw new IllegalStateException("a pass consulted an option that it does not declare");
        }
        return copy(gpu, otherValues, otherRules);
    }

    private PassContext copy(GpuModel otherGpu, Map<String, Long> otherValues, RuleSet otherRules) {
        PassContext copy = new PassContext(otherGpu, otherValues, otherRules, decisions.copy());
        copy.answers.putAll(answers);
        copy.firings.putAll(firings);
        copy.consulted.putAll(consulted);
        copy.work = work;
        return copy;
    }

    public <E extends Enum<E>> E chosen(Option.Choice<E> choice) {
        return choice.values().get((int) exactly(choice));
    }

    public boolean isOn(Option.Flag flag) {
        return exactly(flag) != 0;
    }

    private long exactly(Option option) {
        long value = peek(option);
        narrow(option, value, value);
        return value;
    }

    /** A result that asked this holds for every value with the same answer. */
    public boolean atLeast(Option.Limit option, long needed) {
        boolean enough = peek(option) >= needed;
        narrow(option, enough ? needed : option.min(), enough ? option.max() : needed - 1);
        return enough;
    }

    /** The value, with no record kept. Only for wording a {@link Decision}: no result may depend on it. */
    public long peek(Option option) {
        return option.valueIn(values);
    }

    private void narrow(Option option, long from, long to) {
        OptionRange known = consulted.get(option.name());
        long min = known == null ? option.min() : known.min();
        long max = known == null ? option.max() : known.max();
        if (from > min || to < max) {
            min = Math.max(min, from);
            max = Math.min(max, to);
            consulted.put(option.name(), new OptionRange(option, min, max));
        }
    }

    public Collection<OptionRange> consulted() {
        return Collections.unmodifiableCollection(consulted.values());
    }

    /** Whether these values would have given every answer so far. */
    public boolean holdsFor(Map<String, Long> otherValues) {
        for (OptionRange range : consulted.values()) {
            long value = range.option().valueIn(otherValues);
            if (value < range.min() || value > range.max()) {
                return false;
            }
        }
        return true;
    }

    public RuleSet rules() {
        return rules;
    }

    public void countFiring(RewriteRule rule) {
        if (decisions.isDetailed() || !rules.added().isEmpty()) {
            firings.merge(rule, 1, Integer::sum);
        }
    }

    /** How often each rule was applied. It is kept only if the revision adds rules, or if detail has been asked for. */
    public Map<RewriteRule, Integer> firings() {
        return Collections.unmodifiableMap(firings);
    }

    public DecisionLog decisions() {
        return decisions;
    }

    /** Counts work, not time, so that a shader gives up at the same point on every machine. */
    public void spend(long instructions) {
        work += instructions;
        if (work > MAX_WORK) {
            throw new ShaderException(
                    ShaderException.Kind.TIMEOUT, "the passes visited more than " + MAX_WORK + " instructions");
        }
    }
}
