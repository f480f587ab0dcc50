package shaderstat.ir;

/** What an instruction needs beside its operands and numbers. Details are immutable, so copies of a shader share them. */
public sealed interface Detail permits Variable, Resource, Space, ImageAccess, Intrinsic {}
