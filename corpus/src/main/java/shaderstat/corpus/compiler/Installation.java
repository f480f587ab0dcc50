package shaderstat.corpus.compiler;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;

/**
 * A compiler on this machine, known by the content of its files and not by a version that it would have to be started for.
 *
 * @param isWhole false if the files that do its work could not be found, as for a script that does not name them
 */
public record Installation(Path executable, Fingerprint content, boolean isWhole) {
    private static final int MAX_SCRIPT_BYTES = 1 << 16;

    /** A name is sought on {@code PATH} and in the Vulkan SDK, and a path from {@code folder}. */
    public static Optional<Path> find(String program, Path folder) {
        List<Path> places = new ArrayList<>();
        if (new File(program).getParent() != null) {
            places.add(folder);
        } else {
            places.addAll(folders("PATH"));
            folders("VULKAN_SDK").forEach(sdk -> places.add(sdk.resolve("bin")));
        }
        return places.stream()
                .flatMap(place -> Stream.of(place.resolve(program), place.resolve(program + ".exe")))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Only the absolute ones: others would be sought in whichever checkout is being compiled. */
    private static List<Path> folders(String variable) {
        return Stream.of(System.getenv().getOrDefault(variable, "").split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList();
    }

    static Installation of(Path executable, Tool tool) throws IOException {
        Set<Path> files = new LinkedHashSet<>(List.of(executable.toRealPath()));
        Optional<String> script = script(executable);
        List<Path> binaries = script.isPresent() ? wrapped(script.get(), tool) : List.of(executable);
        for (Path binary : binaries) {
            files.add(binary.toRealPath());
            files.addAll(libraries(binary.toRealPath(), tool));
        }
        Hasher content = new Hasher();
        for (Path file : files) {
            content.putFile(file);
        }
        return new Installation(executable, content.finish(), tool != Tool.COMMAND && !binaries.isEmpty());
    }

    private static Optional<String> script(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(MAX_SCRIPT_BYTES), StandardCharsets.UTF_8);
            return start.indexOf(0) < 0 ? Optional.of(start) : Optional.empty();
        }
    }

    /** The real compilers that a wrapper names by an absolute path. */
    private static List<Path> wrapped(String script, Tool tool) throws IOException {
        List<Path> binaries = new ArrayList<>();
        for (String word : script.split("[\\s\"'=;]+", -1)) {
            File file = new File(word);
            if (tool != Tool.COMMAND
                    && file.isAbsolute()
                    && file.getName().startsWith(tool.program())
                    && file.isFile()
                    && file.canExecute()
                    && script(file.toPath()).isEmpty()) {
                binaries.add(file.toPath());
            }
        }
        return binaries;
    }

    /** Every copy that the dynamic linker might take. */
    private static List<Path> libraries(Path binary, Tool tool) throws IOException {
        List<Path> found = new ArrayList<>();
        if (tool.library().isEmpty()) {
            return found;
        }
        List<Path> places = new ArrayList<>(folders("LD_LIBRARY_PATH"));
        places.addAll(folders("DYLD_LIBRARY_PATH"));
        for (String near : List.of(".", "../lib", "../lib64", "../lib/x86_64-linux-gnu", "../lib/aarch64-linux-gnu")) {
            places.add(binary.resolveSibling(near));
        }
        for (Path place : places) {
            String[] names = place.toFile().list();
            for (String name : names == null
                    ? List.<String>of()
                    : Stream.of(names).sorted().toList()) {
                if (name.matches("(?:lib)?" + tool.library() + ".*\\.(?:so[.\\d]*|dylib|dll)")
                        && Files.isRegularFile(place.resolve(name))) {
                    found.add(place.resolve(name).toRealPath());
                }
            }
        }
        return found;
    }
}
