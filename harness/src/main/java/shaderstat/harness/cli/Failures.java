package shaderstat.harness.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import shaderstat.stats.InputException;

/** Turns an exception into a message and an exit code. Only our own fault prints a stack trace. */
final class Failures {
    private Failures() {}

    static int report(Throwable thrown, PrintWriter err) {
        Throwable failure = unwrap(thrown);
        Optional<String> mistake = describeMistake(failure);
        if (mistake.isPresent()) {
            err.println("shaderstat: " + mistake.get());
            return ExitCode.BAD_INPUT;
        }
        if (failure instanceof OutOfMemoryError) {
            err.println("shaderstat: out of memory; allow more with SHADERSTAT_OPTS=-Xmx8g");
        } else {
            err.println("shaderstat: internal error; please report it with the trace below");
            failure.printStackTrace(err);
        }
        return ExitCode.OUR_FAULT;
    }

    private static Throwable unwrap(Throwable thrown) {
        boolean wrapper = thrown instanceof CommandLine.ExecutionException
                || thrown instanceof CompletionException
                || thrown instanceof ExecutionException
                || thrown instanceof UncheckedIOException;
        return wrapper && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
    }

    private static Optional<String> describeMistake(Throwable failure) {
        if (failure instanceof InputException e) {
            return Optional.of(e.getMessage() + hint(Optional.ofNullable(e.unknown()), e.candidates()));
        }
        if (failure instanceof CommandLine.ParameterException e) {
            return Optional.of(describeUsage(e));
        }
        if (failure instanceof IOException e) {
            return Optional.of(e.getMessage() + causeOf(e));
        }
        return failure instanceof InvalidPathException ? Optional.ofNullable(failure.getMessage()) : Optional.empty();
    }

    private static String describeUsage(CommandLine.ParameterException e) {
        CommandLine.Model.CommandSpec command = e.getCommandLine().getCommandSpec();
        String hint = "";
        if (e instanceof CommandLine.UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
            String typed = unmatched.getUnmatched().get(0).replaceFirst("=.*", "");
            hint = hint(Optional.of(typed), command.optionsMap().keySet());
        }
        return e.getMessage() + hint + "\nSee '" + command.name() + " --help'.";
    }

    /** The file system's exceptions give the path as their message, and the cause only by their class. */
    private static String causeOf(IOException e) {
        if (e instanceof NoSuchFileException) {
            return ": no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return ": permission denied";
        }
        if (e instanceof FileAlreadyExistsException) {
            return ": already exists";
        }
        return e instanceof NotDirectoryException ? ": not a folder" : "";
    }

    private static String hint(Optional<String> typed, Collection<String> valid) {
        if (typed.isEmpty() || valid.isEmpty()) {
            return "";
        }
        List<String> nearest = NearestNames.to(typed.get(), valid);
        return nearest.isEmpty()
                ? "\nChoose from: " + NearestNames.sample(valid)
                : "\nDid you mean " + String.join(" or ", nearest) + "?";
    }
}
