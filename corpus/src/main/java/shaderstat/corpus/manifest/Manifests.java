package shaderstat.corpus.manifest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.manifest.Manifest.Rule;
import shaderstat.corpus.tree.FileTree;
import shaderstat.stats.InputException;
import shaderstat.stats.name.PathNames;

/** The manifests of one tree. */
public final class Manifests {
    private final Map<String, Manifest> byFolder = new HashMap<>();

    /** @param whole whether all of the tree's files are listed, so that a rule that matches none is a mistake */
    public Manifests(FileTree tree, boolean whole) {
        List<String> names = tree.names();
        for (String name : whole ? names : List.of(Manifest.FILE_NAME)) {
            if (PathNames.fileNameOf(name).equals(Manifest.FILE_NAME) && tree.has(name)) {
                Manifest manifest = Manifest.read(tree, name);
                byFolder.put(PathNames.folderOf(name), manifest);
                if (whole) {
                    checkRules(manifest, PathNames.folderOf(name), names);
                }
            }
        }
    }

    private static void checkRules(Manifest manifest, String folder, List<String> names) {
        List<String> below =
                names.stream().filter(name -> name.startsWith(folder)).toList();
        for (Rule rule : manifest.rules()) {
            if (below.stream().noneMatch(rule.files()::matches)) {
                throw new InputException(
                        rule.place() + ": no file matches '" + rule.files() + "'",
                        rule.files().toString(),
                        below.stream()
                                .map(name -> name.substring(folder.length()))
                                .toList());
            }
        }
    }

    /** The rules that name a file; empty if there is none. */
    public List<Rule> rules(String name) {
        List<Rule> rules = new ArrayList<>();
        for (Manifest manifest : above(name)) {
            for (Rule rule : manifest.rules()) {
                if (rule.files().matches(name)) {
                    rules.add(rule);
                }
            }
        }
        return rules;
    }

    public List<String> includeFolders(String name) {
        List<String> folders = new ArrayList<>();
        for (Manifest manifest : above(name)) {
            folders.addAll(manifest.includeFolders());
        }
        return List.copyOf(folders);
    }

    /** The nearest first. */
    private List<Manifest> above(String name) {
        List<Manifest> found = new ArrayList<>();
        for (int end = name.length(); end > 0 && !byFolder.isEmpty(); ) {
            end = name.lastIndexOf('/', end - 2) + 1;
            Optional.ofNullable(byFolder.get(name.substring(0, end))).ifPresent(found::add);
        }
        return found;
    }
}
