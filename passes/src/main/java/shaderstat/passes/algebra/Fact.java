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
    WHOLE,
    /** Whether it is a float product, which a sum can fuse with. Like the next two, it says nothing of the value. */
    PRODUCT,
    /** Whether it is a product, or a sum of nothing but products that has one user. */
    PRODUCTS,
    /** Whether it has more than one user. */
    SHARED;

    boolean isBoolean() {
        return this == WHOLE || isAboutShape();
    }

    boolean isAboutShape() {
        return this == PRODUCT || this == PRODUCTS || this == SHARED;
    }
}
