package shaderstat.passes;

import java.util.Map;

/** What a pass may know beside the shader. */
public final class PassContext {
    private final Map<String, Long> values;

    public PassContext(Map<String, Long> values) {
        this.values = values;
    }

    public long get(Option option) {
        return values.getOrDefault(option.name(), option.defaultValue());
    }

    public boolean isOn(Option flag) {
        return get(flag) != 0;
    }

    /** Prefer this to {@link #get}: a result that asked only this holds for every value with the same answer. */
    public boolean atLeast(Option option, long needed) {
        return get(option) >= needed;
    }
}
