package shaderstat.corpus.fossilize;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.ZipTree;
import shaderstat.stats.name.ArchiveNames;
import shaderstat.stats.name.PathNames;

/** Sorts a corpus's Fossilize files into recordings, and names each as an app. */
public final class Recordings {
    private static final Pattern SESSION = Pattern.compile("(?is)(.*[^/])\\.\\d{1,3}(\\.foz)");

    /** By location. The unselected too, so that a glob does not change what the others are called. */
    private final Map<String, Recording> all = new LinkedHashMap<>();

    /** Whether a file is an archive, or one entry of a folder or zip database. */
    public static boolean takes(String name, FileKind kind) {
        return kind == FileKind.FOSSILIZE || (kind == FileKind.OTHER && EntryFile.isNamedAsOne(name));
    }

    /**
     * Adds a file of a tree.
     *
     * @param prefix what stands before the tree's names in the corpus
     * @param alone whether it was given by itself, so that the files beside it will not be added
     */
    public void add(FileTree tree, String prefix, String name, boolean selected, boolean alone) {
        Matcher session = SESSION.matcher(name);
        boolean isEntry = EntryFile.isNamedAsOne(name);
        String common =
                isEntry ? PathNames.folderOf(name) : session.matches() ? session.group(1) + session.group(2) : name;
        Recording recording = all.computeIfAbsent(
                tree.locate(common),
                unused -> new Recording(isEntry ? folderApp(tree, prefix + common) : prefix + common));
        recording.add(tree, name, selected);
        if (alone && session.matches()) {
            if (tree.has(common)) {
                recording.add(tree, common, false);
            }
            for (int i = 1; tree.has(session.group(1) + "." + i + session.group(2)); i++) {
                recording.add(tree, session.group(1) + "." + i + session.group(2), false);
            }
        }
    }

    /** As with loose shaders, no name depends on what a folder at the root is called. A zip archive is a file. */
    private static String folderApp(FileTree tree, String folder) {
        if (!folder.isEmpty()) {
            return folder.substring(0, folder.length() - 1);
        }
        return tree instanceof ZipTree zip
                ? PathNames.fileNameOf(zip.locate("").replace('\\', '/').replaceFirst("!/$", ""))
                : ".";
    }

    /** Those that have a selected file, ready to be read. */
    public List<Recording> selected() {
        List<Recording> recordings = List.copyOf(all.values());
        List<String> apps =
                ArchiveNames.apps(recordings.stream().map(Recording::app).toList());
        for (int i = 0; i < apps.size(); i++) {
            recordings.get(i).rename(apps.get(i));
        }
        return recordings.stream().filter(Recording::isSelected).toList();
    }
}
