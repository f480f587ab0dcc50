package shaderstat.stats;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Everything that says what a run was, and that is needed to compile its shaders again. A text that does not apply or
 * is not known is empty.
 *
 * @param shard the part of the corpus that it covers
 */
public record RunInfo(String name, Instant time, Compiler compiler, Corpus corpus, Origin origin, Shard shard) {

    /** A run of which only the name, the time and the kind of source are known, such as a file's. */
    public static RunInfo of(String name, Instant time, String backend) {
        return new RunInfo(name, time, Compiler.of(backend, ""), Corpus.UNKNOWN, Origin.UNKNOWN, Shard.WHOLE);
    }

    public RunInfo withName(String other) {
        return new RunInfo(other, time, compiler, corpus, origin, shard);
    }

    public RunInfo withTime(Instant other) {
        return new RunInfo(name, other, compiler, corpus, origin, shard);
    }

    public RunInfo withCompiler(Compiler other) {
        return new RunInfo(name, time, other, corpus, origin, shard);
    }

    public RunInfo withOrigin(Origin other) {
        return new RunInfo(name, time, compiler, corpus, other, shard);
    }

    public String backend() {
        return compiler.backend();
    }

    public String gpu() {
        return compiler.gpu();
    }

    /** Whether it ran on the GPU of this name, as the model or the user spelled it. */
    public boolean isOn(String gpuName) {
        return gpuName.equalsIgnoreCase(gpu()) || gpuName.equalsIgnoreCase(compiler.gpuAsTyped());
    }

    /** The name that the user gave: the run's own, less the GPU that is added where there are several. */
    public String givenName() {
        String suffix = "@" + gpu();
        return name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name;
    }

    /** Whether it belongs on a chart: it is neither a shard nor a scratch run. */
    public boolean isHistory() {
        return shard.isWhole() && !origin.labels().contains(Origin.SCRATCH);
    }

    /**
     * What compiled the shaders.
     *
     * @param backend {@code builtin}, {@code vulkan} or {@code opengl}; for a file {@code fossilize}, {@code shader-db} or {@code csv}
     * @param gpuModel the resolved model's text
     * @param revision the revision as the user named it
     * @param revisionText the resolved revision's text, with every {@code --set} applied
     * @param build the built-in compiler's fingerprint, or the driver's name and version
     * @param environment the variables given to the driver; the value of one that is no known setting is hidden here
     * @param settings whatever else the back end needs to compile again, such as the driver's path
     */
    public record Compiler(
            String backend,
            String gpu,
            String gpuModel,
            String revision,
            String revisionText,
            String build,
            Map<String, String> environment,
            Map<String, String> settings) {
        /** The setting that holds the user's name for the GPU, where that is not the model's own. */
        public static final String GPU_AS_TYPED = "gpu-as-typed";

        /** The setting that covers a driver's files, since two builds of one commit have the same version. */
        public static final String DRIVER_FINGERPRINT = "driver-fingerprint";

        /** The setting that holds the device's name, as its driver reports it. */
        public static final String DEVICE = "device";

        /** The setting that is present if a shim stood in for the device. */
        public static final String SHIM = "shim";

        /** The setting that names the source compilers and their versions. */
        public static final String SOURCE_COMPILER = "source-compiler";

        public Compiler {
            environment = RecordedVariables.toRecord(environment);
            settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        }

        public static Compiler of(String backend, String gpu) {
            return new Compiler(backend, gpu, "", "", "", "", Map.of(), Map.of());
        }

        public String gpuAsTyped() {
            return settings.getOrDefault(GPU_AS_TYPED, gpu);
        }

        public Compiler withSettings(Map<String, String> others) {
            return new Compiler(backend, gpu, gpuModel, revision, revisionText, build, environment, others);
        }

        public Compiler withGpu(String name) {
            return new Compiler(backend, name, gpuModel, revision, revisionText, build, environment, settings);
        }
    }

    /**
     * Where the shaders came from.
     *
     * @param paths absolute, so that they can be found again from any folder
     * @param fingerprint of the whole corpus, also in a run of one shard
     */
    public record Corpus(List<String> paths, List<String> includes, List<String> excludes, String fingerprint) {
        public static final Corpus UNKNOWN = new Corpus(List.of(), List.of(), List.of(), "");

        public Corpus {
            paths = List.copyOf(paths);
            includes = List.copyOf(includes);
            excludes = List.copyOf(excludes);
        }
    }

    /**
     * The state of the user's project.
     *
     * @param commitTime when the commit was made, if that is known
     */
    public record Origin(
            String commit,
            String branch,
            List<String> labels,
            @Nullable Instant commitTime) {
        public static final Origin UNKNOWN = new Origin("", "", List.of());

        /** The label of a run that the next comparison replaces, and that is no part of the project's history. */
        public static final String SCRATCH = "scratch";

        /** What the runs of a comparison are named after, unless the user gives a name. */
        public static final String UNNAMED_COMPARISON = "compare";

        /** The label of a run made with uncommitted edits, which therefore does not stand for its commit. */
        public static final String MODIFIED = "modified";

        /** The label of a run of some of the corpus's shaders, chosen with {@code --include} or {@code --only}. */
        public static final String PARTIAL = "partial";

        /** The label of a run of a change that is proposed and not yet merged. */
        public static final String MERGE_REQUEST = "merge-request";

        private static final int SHORT_COMMIT = 10;

        public Origin {
            labels = List.copyOf(labels);
        }

        public Origin(String commit, String branch, List<String> labels) {
            this(commit, branch, labels, null);
        }

        /** This origin with those of the labels that it lacks. */
        public Origin withLabels(List<String> more) {
            Set<String> all = new LinkedHashSet<>(labels);
            all.addAll(more);
            return new Origin(commit, branch, List.copyOf(all), commitTime);
        }

        public String shortCommit() {
            return commit.substring(0, Math.min(commit.length(), SHORT_COMMIT));
        }
    }

    /** Part {@code index} of {@code count}, counted from 1. */
    public record Shard(int index, int count) {
        public static final Shard WHOLE = new Shard(1, 1);

        public Shard {
            if (index < 1 || index > count) {
                throw new InputException("there is no shard " + index + "/" + count + ": shards count from 1 to N");
            }
        }

        public boolean isWhole() {
            return count == 1;
        }

        @Override
        public String toString() {
            return index + "/" + count;
        }
    }
}
