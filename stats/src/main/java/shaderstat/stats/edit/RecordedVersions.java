package shaderstat.stats.edit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.stats.RunInfo;
import shaderstat.stats.git.Git;
import shaderstat.stats.git.Renames;

/** The files of two stored runs, as far as the checkout that they were made in is still there and has their commits. */
public final class RecordedVersions implements FileVersions {
    /** Each costs a process. Beyond this many, git's renames and the names of the files have to do. */
    private static final int MOST_FILES_READ = 400;

    private final RunInfo before;
    private final RunInfo after;
    private final Map<String, String> texts = new HashMap<>();

    public RecordedVersions(RunInfo before, RunInfo after) {
        this.before = before;
        this.after = after;
    }

    @Override
    public String before(String file) {
        return text(before.origin().commit(), file, false);
    }

    @Override
    public String after(String file) {
        return text(after.origin().commit(), file, isModified());
    }

    @Override
    public Map<String, String> renames() {
        Map<String, String> renames = new HashMap<>();
        String to = isModified() ? "" : after.origin().commit();
        if (isHash(before.origin().commit()) && (to.isEmpty() || isHash(to))) {
            for (Path folder : folders()) {
                renames.putAll(Renames.between(folder, before.origin().commit(), to));
            }
        }
        return renames;
    }

    private boolean isModified() {
        return after.origin().labels().contains(RunInfo.Origin.MODIFIED);
    }

    /** A database may come from anywhere, and git must not take its words for options. */
    private static boolean isHash(String commit) {
        return commit.matches("\\p{XDigit}{4,64}");
    }

    private List<Path> folders() {
        return after.corpus().paths().stream()
                .map(Path::of)
                .filter(Files::isDirectory)
                .toList();
    }

    private String text(String commit, String file, boolean onDisk) {
        String object = (onDisk ? "" : commit) + ":./" + file;
        if (!texts.containsKey(object) && texts.size() < MOST_FILES_READ && (onDisk || isHash(commit))) {
            String text = "";
            for (Path folder : folders()) {
                if (text.isEmpty()) {
                    text = onDisk ? read(folder, file) : Git.ask(folder, "cat-file", "blob", object);
                }
            }
            texts.put(object, text);
        }
        return texts.getOrDefault(object, "");
    }

    private static String read(Path folder, String file) {
        try {
            return Files.isRegularFile(folder.resolve(file)) ? Git.text(Files.readAllBytes(folder.resolve(file))) : "";
        } catch (IOException | InvalidPathException e) {
            return "";
        }
    }
}
