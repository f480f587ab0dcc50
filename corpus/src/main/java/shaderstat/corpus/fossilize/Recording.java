package shaderstat.corpus.fossilize;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.corpus.job.BrokenStage;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.ShaderException;
import shaderstat.stats.name.PathNames;

/**
 * The files of one Fossilize database, which make one app. Each session of a game writes {@code game.N.foz} with only
 * what {@code game.foz} lacks, so a pipeline in one file may name a module in another. A folder or zip database has a
 * file for each entry.
 */
public final class Recording {
    /** By location, so that a file given twice counts once; {@code game.foz} comes before {@code game.1.foz}. */
    private final Map<String, Part> parts =
            new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    /** A file that is not selected gives no pipelines, but still serves those of the others. */
    private record Part(FileTree tree, String name, boolean selected) {
        EntrySource open() throws IOException {
            return EntryFile.isNamedAsOne(name)
                    ? new EntryFile(tree, name)
                    : new FozFile(tree.onDisk(name), tree.locate(name));
        }
    }

    private final List<String> warnings = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();
    private String app;

    Recording(String app) {
        this.app = app;
    }

    String app() {
        return app;
    }

    void rename(String shorter) {
        app = shorter;
    }

    boolean isSelected() {
        return parts.values().stream().anyMatch(Part::selected);
    }

    /** Its first file, as a message should name it. */
    public String location() {
        return parts.keySet().iterator().next();
    }

    public List<Job> jobs() {
        return jobs;
    }

    public List<String> warnings() {
        return warnings;
    }

    void add(FileTree tree, String name, boolean selected) {
        parts.merge(tree.locate(name), new Part(tree, name, selected), (old, added) -> old.selected ? old : added);
    }

    /** Makes a job of each pipeline, and of each selected file that cannot be read at all. */
    public void read() {
        FozJobs pipelines = new FozJobs(app);
        for (Part part : parts.values()) {
            BrokenStage cause;
            try {
                part.open().scan(part.selected ? pipelines::take : (entry, stored) -> pipelines.index(entry), warnings);
                continue;
            } catch (ShaderException e) {
                cause = BrokenStage.of(JobStage.UNKNOWN, e);
            } catch (IOException e) {
                cause = BrokenStage.of(JobStage.UNKNOWN, e);
            }
            // A whole file is lost, which is worth more notice than its one row.
            warnings.add(part.tree.locate(part.name) + ": " + cause.reason());
            if (part.selected) {
                jobs.add(new Job(app, PathNames.fileNameOf(part.name), List.of(cause), null));
            }
        }
        jobs.addAll(pipelines.jobs());
    }
}
