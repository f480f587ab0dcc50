package shaderstat.corpus.manifest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.Repository;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.corpus.tree.FileTree;
import shaderstat.stats.InputException;
import shaderstat.stats.name.PathNames;

/** The manifests of one tree. */
public final class Manifests {
    private static final int MAX_SHADERS = 1 << 20;

    private final Map<String, Manifest> byFolder = new HashMap<>();

    /** With {@code whole} all of the tree's files are listed, so that a table that matches none is a mistake. */
    public Manifests(Repository repository, boolean whole) {
        FileTree tree = repository.tree();
        long shaders = 0;
        List<String> names = tree.names();
        for (String name : whole ? names : List.of(Manifest.FILE_NAME)) {
            if (PathNames.fileNameOf(name).equals(Manifest.FILE_NAME) && tree.has(name)) {
                Manifest manifest = Manifest.read(repository, name);
                byFolder.put(PathNames.folderOf(name), manifest);
                if (whole) {
                    shaders += countShaders(manifest, PathNames.folderOf(name), names);
                }
                if (shaders > MAX_SHADERS) {
                    throw new InputException(tree.locate(name) + ": the manifests' files and permutations make "
                            + shaders + " shaders, past the limit of " + MAX_SHADERS);
                }
            }
        }
    }

    private static long countShaders(Manifest manifest, String folder, List<String> names) {
        List<String> below =
                names.stream().filter(name -> name.startsWith(folder)).toList();
        long shaders = 0;
        for (ShaderTable table : manifest.tables()) {
            long files = below.stream().filter(table.files()::matches).count();
            shaders += files * table.permutations().size();
            if (files == 0) {
                throw new InputException(
                        table.place() + ": no file matches '" + table.files() + "'",
                        table.files().toString(),
                        below.stream()
                                .map(name -> name.substring(folder.length()))
                                .toList());
            }
        }
        return shaders;
    }

    /** The tables that name a file; empty if there is none. */
    public List<ShaderTable> tables(String name) {
        List<ShaderTable> tables = new ArrayList<>();
        for (Manifest manifest : above(name)) {
            for (ShaderTable table : manifest.tables()) {
                if (table.files().matches(name)) {
                    tables.add(table);
                }
            }
        }
        return tables;
    }

    /** What the manifests above a file say outside their tables. */
    public SourceOptions options(String name) {
        SourceOptions options = SourceOptions.NONE;
        for (Manifest manifest : above(name)) {
            options = manifest.options().then(options);
        }
        return options;
    }

    public List<InputFile> files(String name) {
        List<InputFile> files = new ArrayList<>(0);
        for (Manifest manifest : above(name)) {
            files.add(manifest.file());
        }
        return files;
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
