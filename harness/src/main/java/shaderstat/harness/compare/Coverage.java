package shaderstat.harness.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.conditional.Conditionals;
import shaderstat.corpus.conditional.Conditionals.Reach;
import shaderstat.corpus.conditional.Directives;
import shaderstat.corpus.conditional.Directives.DirectiveLine;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;

/** What the preprocessor keeps of some files, over every permutation of every shader that reads one of them. */
final class Coverage {
    /**
     * The most that any permutation makes of a stretch.
     *
     * @param cause the conditional that drops it
     */
    record Fate(Reach reach, @Nullable DirectiveLine cause) {
        boolean isCompilersChoice() {
            return cause != null && cause.asksWhichCompiler();
        }
    }

    private static final class Stretch {
        Fate fate = new Fate(Reach.NEVER, null);

        /** The shaders in which only the compiler can tell. */
        final List<Job> undecided = new ArrayList<>();
    }

    private final Predicate<List<Job>> allCompile;
    private final Map<InputFile, Directives> parsed = new HashMap<>();
    private final IdentityHashMap<Directives, Map<Integer, Stretch>> stretches = new IdentityHashMap<>();
    private final Map<InputFile, Set<InputFile>> companions = new HashMap<>();
    private final Set<String> entryPoints = new HashSet<>();

    private Coverage(Predicate<List<Job>> allCompile) {
        this.allCompile = allCompile;
    }

    static Coverage of(Collection<InputFile> watched, List<Job> jobs, Predicate<List<Job>> allCompile) {
        Coverage coverage = new Coverage(allCompile);
        watched.forEach(file -> coverage.companions.put(file, new LinkedHashSet<>()));
        Set<List<Object>> followed = new HashSet<>();
        for (Job job : watched.isEmpty() ? List.<Job>of() : jobs) {
            for (JobStage stage : job.stages()) {
                List<InputFile> files = ShaderEdits.code(stage);
                if (files.stream().anyMatch(coverage.companions::containsKey)) {
                    coverage.entryPoints.add(stage.entryPoint());
                    if (followed.add(List.of(files.get(0), stage.label(), stage.macros()))) {
                        coverage.follow(job, files, stage.macros());
                    }
                }
            }
        }
        return coverage;
    }

    private void follow(Job job, List<InputFile> files, Map<String, String> macros) {
        files.stream().map(companions::get).filter(Objects::nonNull).forEach(others -> others.addAll(files));
        Conditionals.walk(files.stream().map(this::directives).toList(), macros, (file, index, reach, cause) -> {
            Stretch stretch = stretch(file, index);
            if (stretch.fate.reach() == Reach.KEPT) {
                return;
            }
            if (reach == Reach.UNDECIDED) {
                stretch.undecided.add(job);
            }
            if (stretch.fate.cause() == null || reach.compareTo(stretch.fate.reach()) > 0) {
                stretch.fate = new Fate(reach, cause);
            }
        });
    }

    private Stretch stretch(Directives file, int index) {
        return stretches
                .computeIfAbsent(file, unused -> new HashMap<>())
                .computeIfAbsent(index, unused -> new Stretch());
    }

    Directives directives(InputFile file) {
        return parsed.computeIfAbsent(file, unused -> Directives.of(file.name(), file.text()));
    }

    /** All the files of the shaders that read a watched file. */
    Set<InputFile> companionsOf(InputFile watched) {
        return companions.getOrDefault(watched, Set.of());
    }

    boolean isEntryPoint(String function) {
        return entryPoints.contains(function);
    }

    /** Without asking the compiler, which may take a compile for each permutation. */
    Fate fateSoFar(InputFile file, int line) {
        return stretch(directives(file), directives(file).stretchOf(line)).fate;
    }

    /** Never {@link Reach#UNDECIDED}: the compiler is asked, by putting an {@code #error} beside the line. */
    Fate fateOf(InputFile file, int line) {
        int index = directives(file).stretchOf(line);
        Stretch stretch = stretch(directives(file), index);
        if (stretch.fate.reach() == Reach.UNDECIDED) {
            Map<String, String> texts = Map.of(file.name(), withError(file, index));
            List<Job> probes = stretch.undecided.stream()
                    .distinct()
                    .map(job -> job.withEdits(texts))
                    .toList();
            // As a rule the first permutation keeps the line, and that spares the others.
            boolean dropped =
                    allCompile.test(probes.subList(0, 1)) && allCompile.test(probes.subList(1, probes.size()));
            stretch.fate = new Fate(dropped ? Reach.UNDER_OTHER_DEFINES : Reach.KEPT, stretch.fate.cause());
        }
        return stretch.fate;
    }

    private String withError(InputFile file, int stretch) {
        List<DirectiveLine> all = directives(file).all();
        List<String> lines = new ArrayList<>(file.text().lines().toList());
        lines.add(stretch < all.size() ? all.get(stretch).line() : lines.size(), "#error kept");
        return String.join("\n", lines) + "\n";
    }
}
