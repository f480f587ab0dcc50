package shaderstat.corpus.commit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.source.FileKind;
import shaderstat.stats.name.PathNames;

/**
 * Fills the copy of a commit with what a corpus may read. An engine's repository holds gigabytes of other things, so
 * beyond the corpus it takes only shader sources and, at any depth, each file whose name a source mentions.
 */
final class NeededFiles {
    private static final Pattern MENTION = Pattern.compile("\"([^\"\\n]++)\"|'([^'\\n]++)'|include\\s*+<([^>\\n]++)>");

    private static final int MOST_BYTES_SEARCHED = 16 << 20;

    private final Path top;
    private final Path copy;
    private final CommitFiles committed;
    private final NavigableSet<String> ignored;
    private final Links links;
    private final Set<String> taken = new HashSet<>();

    /** By their own names in lower case, since an include may be written in any. A name is removed once it is taken. */
    private final Map<String, List<String>> unmentioned = new HashMap<>();

    private List<String> toCopy = new ArrayList<>();
    private List<String> toSearch = new ArrayList<>();

    NeededFiles(Path top, Path copy, CommitFiles committed, NavigableSet<String> ignored, Links links) {
        this.top = top;
        this.copy = copy;
        this.committed = committed;
        this.ignored = ignored;
        this.links = links;
    }

    /** A file or a folder, and all that the links in it lead to. */
    void addCorpus(String path, boolean withIgnoredShaders) {
        String real = links.follow(path);
        if (real == null || !taken.add(real + "/")) {
            return;
        }
        for (NavigableSet<String> files : List.of(committed.paths(), ignored)) {
            List<String> inside = new ArrayList<>(Places.below(real, files));
            inside.addAll(files.subSet(real, true, real, true));
            for (String file : inside) {
                if (links.isLink(file)) {
                    addCorpus(file, withIgnoredShaders);
                } else if (committed.paths().contains(file) || (withIgnoredShaders && isShaderOrSettings(file))) {
                    take(file, !FileKind.of(file).isCompiled());
                }
            }
        }
    }

    static boolean isShader(String path) {
        return FileKind.of(path) != FileKind.OTHER;
    }

    private static boolean isShaderOrSettings(String path) {
        return isShader(path) || isSettings(path);
    }

    /** The project's file or a manifest, which may name headers; or what marks a submodule as part of its project. */
    private static boolean isSettings(String path) {
        return path.endsWith(".toml") || path.endsWith(".gitmodules");
    }

    /** @param checkedOut whether the commit's own files are all in place already */
    void copyAll(boolean checkedOut) throws IOException {
        for (Collection<String> files : List.of(committed.paths(), ignored)) {
            for (String file : files) {
                unmentioned
                        .computeIfAbsent(key(file), unused -> new ArrayList<>())
                        .add(file);
            }
        }
        for (String file : committed.paths()) {
            if (FileKind.of(FileKind.withoutTemplate(file)).isShaderLanguage() || isSettings(file)) {
                take(file, true);
            }
        }
        while (!toCopy.isEmpty() || !toSearch.isEmpty()) {
            List<String> copying = toCopy;
            List<String> searching = toSearch;
            toCopy = new ArrayList<>();
            toSearch = new ArrayList<>();
            if (!checkedOut) {
                committed.checkOut(copying);
            }
            for (String file : copying) {
                if (!committed.paths().contains(file)) {
                    IgnoredFiles.copy(Places.of(top, file), Places.of(copy, file));
                }
            }
            for (String file : searching) {
                takeMentioned(Places.of(copy, file));
            }
        }
    }

    private void take(String path, boolean mayInclude) {
        String file = links.follow(path);
        if (file != null && (committed.paths().contains(file) || ignored.contains(file)) && taken.add(file)) {
            toCopy.add(file);
            if (mayInclude) {
                toSearch.add(file);
            }
        }
    }

    private void takeMentioned(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES_SEARCHED) {
            return;
        }
        for (Matcher mention = MENTION.matcher(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
                mention.find(); ) {
            String written = mention.group(mention.start(1) >= 0 ? 1 : mention.start(2) >= 0 ? 2 : 3);
            List<String> namesakes = unmentioned.remove(key(written.replace('\\', '/')));
            if (namesakes != null) {
                namesakes.forEach(namesake -> take(namesake, true));
            }
        }
    }

    /** A template goes with the file that is made from it. */
    private static String key(String path) {
        return PathNames.fileNameOf(FileKind.withoutTemplate(path)).toLowerCase(Locale.ROOT);
    }
}
