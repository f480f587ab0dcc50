package shaderstat.passes.unroll;

/** A way to measure a loop, with the size that each iteration of the limit buys. Both factors are Mesa's, and arbitrary. */
enum SizeRule {
    COST("cost", 26),
    STATEMENTS("statements", 5),
    NODES("nodes", 5);

    final String label;
    final int budgetPerIteration;

    SizeRule(String label, int budgetPerIteration) {
        this.label = label;
        this.budgetPerIteration = budgetPerIteration;
    }
}
