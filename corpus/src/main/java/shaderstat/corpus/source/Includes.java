package shaderstat.corpus.source;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.ShaderException;
import shaderstat.stats.name.PathNames;

/** Finds all that the sources of one tree may include, so that a fingerprint can cover it without compiling. */
public final class Includes {
    /** A source or include file, with the text that a scan needs and a job does not keep. */
    public record SourceFile(InputFile file, int size, SourceText text) {
        public String name() {
            return file.name();
        }
    }

    /** An include as it is written in the file {@code from}. */
    public record Directive(String from, String written) {
        // A record's generated methods are linked at run time, which a short process notices.
        @Override
        public boolean equals(Object other) {
            return other instanceof Directive that && from.equals(that.from) && written.equals(that.written);
        }

        @Override
        public int hashCode() {
            return 31 * from.hashCode() + written.hashCode();
        }
    }

    /**
     * A source and what it may include at any depth.
     *
     * @param targets the file that each directive names, if there is one
     * @param complete false if a compiler that opens files by itself might read others
     */
    public record Closure(List<SourceFile> files, Map<Directive, String> targets, boolean complete) {
        public List<SourceText> texts() {
            return files.stream().map(SourceFile::text).toList();
        }
    }

    private final Repository repository;
    private final Map<String, SourceFile> included = new ConcurrentHashMap<>();
    private final Map<String, Optional<String>> found = new ConcurrentHashMap<>();

    public Includes(Repository repository) {
        this.repository = repository;
    }

    public SourceFile read(String name, InputFile.Role role) throws IOException {
        byte[] bytes = repository.tree().read(name, SourceText.MAX_BYTES);
        InputFile file = new InputFile(repository.tree(), name, role, Fingerprint.of(bytes));
        return new SourceFile(file, bytes.length, new SourceText(SourceText.decode(name, bytes)));
    }

    /** With {@code everyCandidate} it takes a file from each folder that has it, as compilers differ in their order. */
    public Closure closure(SourceFile source, SourceOptions options, boolean everyCandidate) {
        Search search = new Search(source, options, everyCandidate);
        search.run();
        return new Closure(List.copyOf(search.files.values()), search.targets, search.complete);
    }

    /** Whether any source scanned so far includes the file. */
    public boolean isIncluded(String name) {
        return included.containsKey(name);
    }

    /** A file to be searched, and the folders of the files through which it was reached. */
    private record Reached(SourceFile file, List<String> via) {}

    private record MacroInclude(Reached from, String macro) {}

    private final class Search {
        private final SourceFile source;
        private final SourceOptions options;
        private final boolean everyCandidate;
        private final Map<String, SourceFile> files = new LinkedHashMap<>();
        private final Map<Directive, String> targets = new HashMap<>();
        private final Deque<Reached> pending = new ArrayDeque<>();
        private final List<MacroInclude> macroIncludes = new ArrayList<>();
        private boolean complete = true;

        Search(SourceFile source, SourceOptions options, boolean everyCandidate) {
            this.source = source;
            this.options = options;
            this.everyCandidate = everyCandidate;
        }

        void run() {
            files.put(source.name(), source);
            pending.add(new Reached(source, List.of()));
            for (String forced : options.forcedIncludes()) {
                String name = find("", forced)
                        .orElseThrow(() -> ShaderException.invalid(forced + ": no such file to force-include"));
                targets.put(new Directive(source.name(), SourceProgram.FORCED + forced), name);
                add(name, List.of());
            }
            while (!pending.isEmpty()) {
                search(pending.remove());
                if (pending.isEmpty()) {
                    macroIncludes.forEach(this::followMacro);
                }
            }
        }

        private void search(Reached from) {
            for (MatchResult include : from.file.text.includes()) {
                if (include.group(1) != null) {
                    follow(from, include.group(1));
                } else {
                    macroIncludes.add(new MacroInclude(from, include.group(2)));
                }
            }
            if (everyCandidate) {
                from.file.text.imports().forEach(path -> follow(from, path));
            }
        }

        private void followMacro(MacroInclude include) {
            List<Optional<String>> paths = new ArrayList<>();
            files.values().forEach(file -> paths.addAll(file.text.pathsDefinedAs(include.macro)));
            complete &= !paths.isEmpty() && !paths.contains(Optional.empty());
            paths.forEach(path -> path.ifPresent(written -> follow(include.from, written)));
        }

        /** Looks beside the file, in the include folders, at the root, and beside the files that led to it. */
        private void follow(Reached from, String written) {
            String folder = PathNames.folderOf(from.file.name());
            Set<String> places = new LinkedHashSet<>(List.of(folder));
            places.addAll(options.includeFolders());
            places.add("");
            places.addAll(from.via);
            List<String> via = new ArrayList<>(from.via);
            via.add(0, folder);
            for (String place : places) {
                complete &= !everyCandidate || !repository.hasOutside(place, written);
                // As in ARB_shading_language_include, a leading slash stands for an include folder.
                Optional<String> name =
                        find(place, !everyCandidate && written.startsWith("/") ? written.substring(1) : written);
                if (name.isPresent()) {
                    targets.putIfAbsent(new Directive(from.file.name(), written), name.get());
                    add(name.get(), via);
                    if (!everyCandidate) {
                        return;
                    }
                }
            }
        }

        private Optional<String> find(String place, String written) {
            String app = source.name().substring(0, source.name().indexOf('/') + 1);
            Optional<String> name = found.computeIfAbsent(
                    place + '\0' + written,
                    key -> repository.name(place, written).flatMap(repository::find));
            if (name.isEmpty()) {
                return name;
            }
            Optional<String> allowed = found.computeIfAbsent(
                    '\0' + app + '\0' + name.get(), key -> name.filter(file -> repository.allows(file, source.name())));
            complete &= allowed.isPresent();
            return allowed;
        }

        private void add(String name, List<String> via) {
            if (!files.containsKey(name)) {
                SourceFile file = included.computeIfAbsent(name, Includes.this::readInclude);
                files.put(name, file);
                pending.add(new Reached(file, via));
            }
        }
    }

    private SourceFile readInclude(String name) {
        try {
            return read(name, InputFile.Role.INCLUDE);
        } catch (IOException e) {
            throw ShaderException.invalid(name + ": " + FileTree.cause(e));
        }
    }
}
