package shaderstat.corpus.source;

import java.util.Map;
import shaderstat.ir.Stage;

/**
 * One entry point of a program under one set of macros.
 *
 * @param macros sorted by name
 */
public record SourceCompile(SourceProgram program, Stage stage, String entryPoint, Map<String, String> macros) {}
