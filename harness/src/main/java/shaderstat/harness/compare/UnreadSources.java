package shaderstat.harness.compare;

import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.FileKind;
import shaderstat.harness.compare.SourceFiles.SourcePair;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.stats.edit.CodeText;
import shaderstat.stats.name.PathNames;

/** Finds the changed shader sources that no shader of the corpus reads, and that nothing measured was made from. */
final class UnreadSources {
    private static final Pattern ENTRY_POINT = Pattern.compile(
            "(?:(?<![a-z])main|Main) \\(|(?i:: SV_|\\[ (?:numthreads|shader)\\b)|@ (?:vertex|fragment|compute)\\b");

    private final SideFiles sides;
    private final boolean built;
    private final Map<String, List<SourcePair>> byStem = new HashMap<>();
    private final Map<SourcePair, List<SourcePair>> includes = new HashMap<>();
    private final Map<SourcePair, Boolean> edited = new HashMap<>();

    /** Each unread source, with itself and all that it includes. */
    private final Map<SourcePair, Set<SourcePair>> unread = new LinkedHashMap<>();

    private final Set<String> changedProducts = new HashSet<>();
    private Map<String, List<String>> products = Map.of();

    /** @param built whether a build has just made the compiled files of each side, so that none of them is stale */
    UnreadSources(SideFiles sides, boolean built) {
        this.sides = sides;
        this.built = built;
    }

    /**
     * @param failing the sources that do not compile here, which their own rows answer for unless they have products
     */
    List<Unmeasured> find(List<SourcePair> files, Set<String> failing, List<Job> before, List<Job> after) {
        files.forEach(file -> byStem.computeIfAbsent(key(file.name()), unused -> new ArrayList<>())
                .add(file));
        for (SourcePair file : files) {
            if (file.isSource() && (failing.contains(file.name()) || !file.isRead())) {
                unread.put(file, closure(file));
            }
        }
        List<SourcePair> changed = unread.keySet().stream()
                .filter(file -> isAdded(file) || closureOf(file).stream().anyMatch(this::isEdited))
                .filter(file -> !isPartOfAnother(file))
                .toList();
        if (changed.isEmpty() && failing.isEmpty()) {
            return List.of();
        }
        findProducts(files, before, after);
        List<Unmeasured> found = new ArrayList<>();
        for (SourcePair file : changed) {
            Unmeasured finding = judge(file);
            if (finding != null && (hasProducts(file.name()) || !failing.contains(file.name()))) {
                found.add(finding);
            }
        }
        return found;
    }

    /** Whether a measured file was made from this source. Known after {@link #find}. */
    boolean hasProducts(String source) {
        return products.containsKey(source);
    }

    private void findProducts(List<SourcePair> files, List<Job> before, List<Job> after) {
        Map<String, Fingerprint> was = filesRead(before);
        Map<String, Fingerprint> is = filesRead(after);
        Set<Fingerprint> moved = new HashSet<>();
        was.forEach((name, content) -> {
            if (!is.containsKey(name)) {
                moved.add(content);
            }
        });
        is.forEach((name, content) -> {
            if (was.containsKey(name) ? !content.equals(was.get(name)) : !moved.contains(content)) {
                changedProducts.add(name);
            }
        });
        products = Products.bySource(
                files.stream()
                        .filter(SourcePair::isSource)
                        .map(SourcePair::name)
                        .toList(),
                is.keySet());
    }

    private static Map<String, Fingerprint> filesRead(List<Job> jobs) {
        Map<String, Fingerprint> files = new LinkedHashMap<>();
        for (Job job : jobs) {
            for (JobStage stage : job.stages()) {
                ShaderEdits.code(stage).forEach(file -> files.put(file.name(), file.content()));
            }
        }
        return files;
    }

    private @Nullable Unmeasured judge(SourcePair file) {
        List<String> made = products.getOrDefault(file.name(), List.of());
        if (isRebuilt(file)) {
            return null;
        }
        // An edit to a header need not change all that includes it, so one rebuilt file shows that there was a build.
        SourcePair edit = closureOf(file).stream()
                .filter(part -> isEdited(part) && (made.isEmpty() || !isInRebuilt(part)))
                .findFirst()
                .orElse(null);
        if (edit == null && !(isAdded(file) && looksWhole(file))) {
            return null;
        }
        String change = edit == null
                ? "added"
                : edit.equals(file) ? "edited" : "includes " + edit.name() + ", which was edited";
        if (!made.isEmpty()) {
            return new Unmeasured(
                    file.name(),
                    change + ", but " + made.get(0)
                            + " is the same on both sides; commit it rebuilt, or give the command with --build",
                    true);
        }
        if (file.selected()) {
            return new Unmeasured(file.name(), change + ", and no measured shader comes from it", true);
        }
        return file.equals(edit) ? new Unmeasured(file.name(), "edited, and left out of the corpus", false) : null;
    }

    private boolean isRebuilt(SourcePair file) {
        return products.getOrDefault(file.name(), List.of()).stream()
                .anyMatch(product -> built || changedProducts.contains(product));
    }

    private boolean isInRebuilt(SourcePair header) {
        return unread.keySet().stream()
                .anyMatch(file -> isRebuilt(file) && closureOf(file).contains(header));
    }

    /** A header is judged through what includes it. */
    private boolean isPartOfAnother(SourcePair file) {
        return unread.keySet().stream()
                .anyMatch(other -> (other.selected() || !file.selected())
                        && closureOf(other).contains(file)
                        && !closureOf(file).contains(other));
    }

    /** A new header that nothing includes yet changes no shader. */
    private boolean looksWhole(SourcePair file) {
        return switch (FileKind.of(file.name())) {
            case HEADER -> false;
            case GLSL, HLSL, SLANG, WGSL ->
                closureOf(file).stream()
                        .flatMap(part -> CodeText.lines(sides.text(part.after())).stream())
                        .anyMatch(ENTRY_POINT.asPredicate());
            default -> true;
        };
    }

    private boolean isAdded(SourcePair file) {
        return !Files.exists(file.before());
    }

    private boolean isEdited(SourcePair file) {
        return edited.computeIfAbsent(
                file,
                unused -> Files.exists(file.before())
                        && !CodeText.sameCode(sides.text(file.before()), sides.text(file.after())));
    }

    private Set<SourcePair> closureOf(SourcePair file) {
        return unread.getOrDefault(file, Set.of());
    }

    private Set<SourcePair> closure(SourcePair file) {
        Set<SourcePair> closure = new LinkedHashSet<>(List.of(file));
        for (Deque<SourcePair> pending = new ArrayDeque<>(closure); !pending.isEmpty(); ) {
            includes.computeIfAbsent(pending.remove(), this::includesOf).stream()
                    .filter(closure::add)
                    .forEach(pending::add);
        }
        return closure;
    }

    /** Its compiler's search path is not known: the file beside it is taken, or else each that is so named. */
    private List<SourcePair> includesOf(SourcePair file) {
        List<SourcePair> found = new ArrayList<>();
        for (String written : CodeText.includes(sides.text(file.after()))) {
            String name = PathNames.fileNameOf(written);
            List<SourcePair> named = byStem.getOrDefault(key(written), List.of()).stream()
                    .filter(other -> name.contains(".")
                            ? PathNames.fileNameOf(other.name()).equalsIgnoreCase(name)
                            : FileKind.of(other.name()) == FileKind.of(file.name()))
                    .toList();
            String near = PathNames.resolve(PathNames.folderOf(file.name()), written);
            List<SourcePair> beside = named.stream()
                    .filter(other ->
                            near != null && PathNames.folderOf(other.name()).equals(PathNames.folderOf(near)))
                    .toList();
            found.addAll(beside.isEmpty() ? named : beside);
        }
        return found;
    }

    /** A module's underscores may be hyphens in its file's name. */
    private static String key(String name) {
        return PathNames.stemOf(name).toLowerCase(Locale.ROOT).replace('-', '_');
    }
}
