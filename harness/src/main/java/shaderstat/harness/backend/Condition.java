package shaderstat.harness.backend;

/** An outcome holds for as long as this option lies between these bounds, inclusive. */
public record Condition(String option, long min, long max) {
    public boolean holdsFor(Target target) {
        Long value = target.options().get(option);
        return value != null && min <= value && value <= max;
    }
}
