package shaderstat.corpus.source;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.shaderc.SourceCompiler;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.ShaderException;
import shaderstat.stats.name.PathNames;

/**
 * Finds all that the sources of one tree may include. The compiler is later served from that set alone, so it can read
 * nothing that the fingerprint does not cover, and nothing outside the corpus.
 */
public final class Includes {
    /** A source or include file as it was scanned, with the paths that it includes as written. */
    public record SourceFile(String name, Fingerprint content, int size, List<String> includes) {
        public static SourceFile of(String name, byte[] bytes, SourceText text) {
            return new SourceFile(name, Fingerprint.of(bytes), bytes.length, text.includes());
        }
    }

    private final FileTree tree;
    private final Map<String, SourceFile> included = new ConcurrentHashMap<>();
    private final Map<String, Boolean> reachable = new ConcurrentHashMap<>();

    public Includes(FileTree tree) {
        this.tree = tree;
    }

    /** The program and what it includes at any depth, by name. */
    Map<String, SourceFile> closure(SourceFile program, List<String> folders) {
        String app = program.name().substring(0, program.name().indexOf('/') + 1);
        Predicate<String> exists = name -> reachable.computeIfAbsent(
                app + '\0' + name, key -> tree.has(name) && tree.confines(name, program.name()));
        Map<String, SourceFile> closure = new LinkedHashMap<>(Map.of(program.name(), program));
        Deque<SourceFile> pending = new ArrayDeque<>(closure.values());
        while (!pending.isEmpty()) {
            SourceFile from = pending.remove();
            for (String written : from.includes()) {
                Optional<String> name = resolve(from.name(), written, folders, exists);
                if (name.isPresent() && !closure.containsKey(name.get())) {
                    SourceFile file = included.computeIfAbsent(name.get(), this::scan);
                    closure.put(file.name(), file);
                    pending.add(file);
                }
            }
        }
        return closure;
    }

    /** Looks beside the file that includes, then in the manifests' folders, then at the root. */
    static Optional<String> resolve(String from, String written, List<String> folders, Predicate<String> exists) {
        List<String> places = new ArrayList<>(List.of(PathNames.folderOf(from)));
        places.addAll(folders);
        places.add("");
        for (String place : places) {
            String name = PathNames.resolve(place, written);
            if (name != null && exists.test(name)) {
                return Optional.of(name);
            }
        }
        return Optional.empty();
    }

    private SourceFile scan(String name) {
        try {
            byte[] bytes = tree.read(name, SourceCompiler.MAX_SOURCE_BYTES);
            return SourceFile.of(name, bytes, new SourceText(SourceText.decode(name, bytes)));
        } catch (IOException e) {
            throw ShaderException.invalid(name + ": " + FileTree.cause(e));
        }
    }

    /** Whether any source scanned so far includes the file. */
    public boolean isIncluded(String name) {
        return included.containsKey(name);
    }
}
