package shaderstat.harness.builtin;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.RevisionFile;
import shaderstat.passes.revision.RevisionReader;
import shaderstat.stats.InputException;
import shaderstat.stats.git.Git;
import shaderstat.stats.toml.TomlTable;

/** Finds the revision that a user names: a preset, a file, or {@code GITREF:path}. */
public final class Revisions {
    private Revisions() {}

    public static Revision load(String reference) {
        if (Presets.NAMES.contains(reference)) {
            return Presets.named(reference);
        }
        int colon = reference.indexOf(':');
        // One letter before the colon is a drive.
        if (colon > 1 && !new File(reference).isFile()) {
            return RevisionReader.read(
                    reference, InGit.of(reference.substring(0, colon), reference.substring(colon + 1)));
        }
        Path file = Path.of(reference);
        if (Files.exists(file) || reference.contains(".") || reference.contains("/")) {
            return RevisionReader.read(reference, new RevisionFile.OnDisk(file));
        }
        return Presets.named(reference);
    }

    /** A file as a commit has it. Git is run in {@code folder}. */
    private record InGit(Path folder, String ref, String path) implements RevisionFile {
        /** Git takes a path from the top of the repository; one from the working folder or the root will do too. */
        static InGit of(String ref, String path) {
            Path file = Path.of(path);
            if (file.isAbsolute() && file.getParent() != null) {
                return new InGit(file.getParent(), ref, "./" + file.getFileName());
            }
            InGit fromTop = new InGit(Path.of(""), ref, path);
            InGit fromHere = new InGit(Path.of(""), ref, "./" + path);
            return !fromTop.exists() && fromHere.exists() ? fromHere : fromTop;
        }

        private boolean exists() {
            return Git.ask(folder, "cat-file", "-t", "--", ref + ":" + path).equals("blob");
        }

        @Override
        public TomlTable read() {
            String name = ref + ":" + path;
            if (!exists()) {
                throw new InputException(name + ": "
                        + (Git.commit(folder, ref).isEmpty()
                                ? "git knows no commit '" + ref + "' in " + folder.toAbsolutePath()
                                : "that commit has no such file"));
            }
            return TomlTable.parse(name, Git.ask(folder, "cat-file", "blob", "--", name));
        }

        @Override
        public RevisionFile sibling(String relative) {
            String resolved = Path.of(path)
                    .resolveSibling(relative)
                    .normalize()
                    .toString()
                    .replace('\\', '/');
            return new InGit(folder, ref, path.startsWith("./") ? "./" + resolved : resolved);
        }
    }
}
