package shaderstat.corpus.source;

/**
 * The kinds of HLSL register that are moved to other bindings. {@code b0}, {@code s0}, {@code t0} and {@code u0} are four
 * resources, but would be one binding.
 */
public enum RegisterClass {
    S(16),
    T(32),
    U(160);

    private final int firstBinding;

    RegisterClass(int firstBinding) {
        this.firstBinding = firstBinding;
    }

    public int firstBinding() {
        return firstBinding;
    }
}
