package shaderstat.passes.algebra;

/** What a rule's condition can ask about a variable that need not be a constant. */
enum Fact {
    /** An unsigned number that it never exceeds. */
    BOUND,
    /** A float that it is never below. */
    LEAST,
    /** A float that it is never above. */
    MOST,
    /** True only if it is a float with no fraction. */
    WHOLE
}
