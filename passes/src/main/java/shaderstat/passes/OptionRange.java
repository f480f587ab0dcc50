package shaderstat.passes;

/** The values of an option, inclusive, under which a compile would have gone exactly as it did. */
public record OptionRange(Option option, long min, long max) {}
