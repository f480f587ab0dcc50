package shaderstat.harness.vulkan.recipe;

/** Stands, in a tree of state, for the object that a step of the recipe creates. */
public record Handle(int step) {
    static final Handle NONE = new Handle(-1);
}
