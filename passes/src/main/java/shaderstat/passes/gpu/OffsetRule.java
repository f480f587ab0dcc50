package shaderstat.passes.gpu;

/**
 * What may move from an access's offset into its base.
 *
 * @param max the largest base, in bytes; 0 where nothing is folded
 * @param allowsWrap whether an addition may be split although it could overflow
 */
public record OffsetRule(long max, boolean allowsWrap) {
    /** The same, with a limit of no more than this. */
    public OffsetRule upTo(long base) {
        return new OffsetRule(Math.min(max, base), allowsWrap);
    }
}
