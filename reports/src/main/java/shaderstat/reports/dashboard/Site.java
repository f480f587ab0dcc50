package shaderstat.reports.dashboard;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.render.OutputFile;
import shaderstat.stats.InputException;

/** The site's folder. It keeps a list of the files that we wrote there, and replaces or deletes no other. */
final class Site {
    static final String MANIFEST = "shaderstat-files.txt";

    private final Path folder;
    private final Path manifest;
    private final Set<String> ours = new HashSet<>();
    private final SortedSet<String> current = new TreeSet<>();
    private int written;

    Site(Path folder) throws IOException {
        this.folder = Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
        this.manifest = folder.resolve(MANIFEST);
        if (Files.exists(manifest)) {
            ours.addAll(Files.readAllLines(manifest));
        }
    }

    /** How many files have been written because they were new or different. */
    int written() {
        return written;
    }

    /** Whether an earlier build left this file. */
    boolean has(String name) {
        return ours.contains(name) && Files.isRegularFile(folder.resolve(name));
    }

    /** The text that an earlier build left in this file, or null. */
    @Nullable
    String read(String name) throws IOException {
        return has(name) ? new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8) : null;
    }

    /** Keeps a file of an earlier build as it is. */
    void keep(String name) {
        current.add(name);
    }

    void requireWritable(String name) {
        Path file = folder.resolve(name);
        if (!ours.contains(name) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new InputException(file + " was not written by shaderstat, and is left alone; move it, or choose"
                    + " another folder with --out");
        }
    }

    void write(String name, String content) throws IOException {
        requireWritable(name);
        keep(name);
        // Listed before it is written, so that a build that is killed still knows the file for its own.
        if (ours.add(name)) {
            Files.writeString(manifest, name + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        if (!content.equals(read(name))) {
            OutputFile.write(folder.resolve(name), out -> out.write(content));
            written++;
        }
    }

    /** Deletes our files that this build has neither written nor kept, such as the reports of pruned runs. */
    void finish() throws IOException {
        Path root = folder.toRealPath();
        for (String name : ours) {
            Path file = folder.resolve(name);
            if (!current.contains(name)
                    && Files.isRegularFile(file)
                    && file.toRealPath().startsWith(root)) {
                Files.delete(file);
            }
        }
        String list = String.join("\n", current) + "\n";
        if (!Files.readString(manifest).equals(list)) {
            OutputFile.write(manifest, out -> out.write(list));
        }
    }
}
