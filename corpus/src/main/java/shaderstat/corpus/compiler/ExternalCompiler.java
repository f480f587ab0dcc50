package shaderstat.corpus.compiler;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.process.ChildCommand;
import shaderstat.corpus.process.ChildFailure;
import shaderstat.corpus.process.Limits;
import shaderstat.corpus.source.CompilerLog;
import shaderstat.corpus.source.SourceCompile;
import shaderstat.corpus.source.SourceCompiler;
import shaderstat.corpus.source.SourceProgram;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/**
 * A compiler that is a program of its own, started once for each compile.
 *
 * @param folder where it runs: the project's folder, in the checkout that is being compiled
 * @param predictable whether the fingerprint covers all that it reads, sources and includes apart
 */
record ExternalCompiler(
        String name,
        Tool tool,
        Installation installation,
        List<String> arguments,
        Path folder,
        Fingerprint fingerprint,
        boolean predictable,
        Optional<OutputCache> cache)
        implements SourceCompiler {
    private static final Limits LIMITS = new Limits(120, 4096);
    private static final int DIGITS_SHOWN = 12;

    @Override
    public String description() {
        return name + " " + installation.content().toString().substring(0, DIGITS_SHOWN);
    }

    @Override
    public boolean isPredictable(SourceProgram program) {
        return predictable && program.complete();
    }

    @Override
    public boolean takesEntryPoint() {
        return tool == Tool.COMMAND
                ? arguments.stream().anyMatch(word -> word.matches(".*\\{(?:entry|stage|profile)\\}.*"))
                : tool != Tool.NAGA;
    }

    @Override
    public SpirvModule compile(SourceCompile compilation) {
        if (cache.isEmpty() || !isPredictable(compilation.program())) {
            return run(compilation);
        }
        Hasher hasher = new Hasher().put(fingerprint).put(compilation.program().fingerprint());
        tool.arguments(new CommandInputs(compilation, arguments, "", "", List.of(), ""))
                .forEach(hasher::put);
        Fingerprint key = hasher.finish();
        return cache.get().get(key).orElseGet(() -> {
            SpirvModule module = run(compilation);
            cache.get().put(key, module);
            return module;
        });
    }

    private SpirvModule run(SourceCompile compilation) {
        SourceProgram program = compilation.program();
        if (takesEntryPoint() && !compilation.entryPoint().matches("[A-Za-z_][\\w.:]*")) {
            // It may come from a corpus's manifest, and must not pass for an option.
            throw ShaderException.invalid("'" + compilation.entryPoint() + "' is not the name of a function");
        }
        try (Workspace workspace = Workspace.prepare(program, folder)) {
            List<String> command =
                    new ArrayList<>(List.of(installation.executable().toString()));
            command.addAll(tool.arguments(workspace.invocation(compilation, arguments)));
            ChildCommand.Exit exit = ChildCommand.run(name, command, folder, LIMITS);
            // It read the files by itself, so only now is it certain that they were those of the fingerprint.
            program.files().forEach(file -> file.bytes());
            if (exit.code() != 0 || !Files.isRegularFile(workspace.output())) {
                throw failure(program, exit, workspace);
            }
            SpirvModule.checkSize(Files.size(workspace.output()));
            return FileNames.rewrite(SpirvModule.of(Files.readAllBytes(workspace.output())), workspace::nameOf);
        } catch (ChildFailure failure) {
            throw CompilerLog.of(program.name(), failure);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without an error on a source's line, the fault may be the machine's, and must not be cached. */
    private ShaderException failure(SourceProgram program, ChildCommand.Exit exit, Workspace workspace) {
        String said = workspace.withNames(CompilerLog.firstError(exit.log())
                .or(() -> exit.log().strip().lines().findFirst().map(CompilerLog::shorten))
                .orElse(""));
        if (said.matches("[^:]+:\\d+:.*")) {
            return ShaderException.invalid(said);
        }
        String how = exit.code() == 0 ? " wrote no output" : " exited with " + exit.code();
        return new ShaderException(
                ShaderException.Kind.FAILED, program.name() + ": " + name + how + (said.isEmpty() ? "" : ": " + said));
    }
}
