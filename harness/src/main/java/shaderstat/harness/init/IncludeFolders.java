package shaderstat.harness.init;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.reports.failure.FailureCauses;
import shaderstat.reports.failure.FailureCauses.Failure;
import shaderstat.stats.name.PathNames;

/** Finds the folders of a project that hold the includes which its shaders miss. */
final class IncludeFolders {
    private final Path project;
    private final Path corpus;

    /** The project's files by their own names in lower case; listed when the first include is missed. */
    private @Nullable Map<String, List<String>> files;

    IncludeFolders(Path project, Path corpus) {
        this.project = project;
        this.corpus = corpus;
    }

    /** As few as serve them all, from the project's folder. Of equals, the nearest to the corpus is taken. */
    List<String> forMissing(List<Failure> failures) {
        Map<String, Set<String>> holders = new HashMap<>();
        for (Failure failure : failures) {
            String written = FailureCauses.missingInclude(failure.reason());
            if (!written.isEmpty()) {
                holders.computeIfAbsent(written, this::foldersWith);
            }
        }
        holders.values().removeIf(Set::isEmpty);
        List<String> chosen = new ArrayList<>();
        while (!holders.isEmpty()) {
            Map<String, Integer> served = new TreeMap<>();
            holders.values().forEach(folders -> folders.forEach(folder -> served.merge(folder, 1, Integer::sum)));
            String best = served.entrySet().stream()
                    .min(Comparator.<Map.Entry<String, Integer>>comparingInt(entry -> -entry.getValue())
                            .thenComparingInt(entry -> distance(entry.getKey())))
                    .orElseThrow()
                    .getKey();
            chosen.add(best);
            holders.values().removeIf(folders -> folders.contains(best));
        }
        return chosen;
    }

    private int distance(String folder) {
        return corpus.toAbsolutePath()
                .normalize()
                .relativize(project.resolve(folder).normalize())
                .getNameCount();
    }

    private Set<String> foldersWith(String written) {
        String path = PathNames.resolve("", written);
        String end = "/" + (path == null ? written : path).toLowerCase(Locale.ROOT);
        return files().getOrDefault(PathNames.fileNameOf(end), List.of()).stream()
                .filter(name -> ("/" + name.toLowerCase(Locale.ROOT)).endsWith(end))
                .map(name -> name.length() < end.length() ? "." : name.substring(0, name.length() - end.length()))
                .collect(Collectors.toSet());
    }

    private Map<String, List<String>> files() {
        if (files == null) {
            try {
                files = FolderTree.of(project, new ArrayList<>()).names().stream()
                        .collect(Collectors.groupingBy(
                                name -> PathNames.fileNameOf(name).toLowerCase(Locale.ROOT)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return files;
    }
}
