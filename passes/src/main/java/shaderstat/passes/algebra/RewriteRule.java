package shaderstat.passes.algebra;

/**
 * A rewrite, for one order of its pattern's operands.
 *
 * @param inexact whether it may change a float result in a way that Vulkan allows
 * @param text the line of the table
 */
record RewriteRule(Term pattern, Term result, boolean inexact, String text) {
    /** Variables are the letters from {@code a}. */
    static final int MAX_VARIABLES = 4;
}
