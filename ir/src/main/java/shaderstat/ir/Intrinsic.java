package shaderstat.ir;

/** An operation that no pass needs to understand, under its SPIR-V name. Its opcode declares its effects. */
public record Intrinsic(String name) implements Detail {}
