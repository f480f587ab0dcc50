package shaderstat.harness.driver;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.InputException;

/**
 * Where the files of one Mesa are.
 *
 * @param folder what the user named, or null for the machine's own Mesa
 * @param libraries the folders that hold its libraries, in the order to search them
 * @param data its {@code share} folder, or null if it has none
 * @param loader the dynamic linker of a root file system, whose libraries may need a newer C library than ours
 */
public record MesaBuild(
        @Nullable Path folder,
        List<Path> libraries,
        @Nullable Path data,
        @Nullable Path loader) {
    private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");
    private static final String LOADER = ARM ? "ld-linux-aarch64.so.1" : "ld-linux-x86-64.so.2";

    /** Debian's place, Fedora's and Arch's. */
    private static final List<String> LIBRARY_FOLDERS =
            List.of(ARM ? "lib/aarch64-linux-gnu" : "lib/x86_64-linux-gnu", "lib64", "lib");

    /** Where meson leaves drivers and shims, under each folder of {@code src}. */
    private static final List<String> BUILT_IN = List.of("vulkan", "drm-shim", "tools", "targets/dri");

    public static MesaBuild installed() {
        return new MesaBuild(null, libraryFolders(List.of(Path.of("/usr/local"), Path.of("/usr"))), null, null);
    }

    /** Takes an unpacked root file system, an install prefix or a meson build folder. */
    public static MesaBuild at(Path given) {
        Path folder = given.toAbsolutePath().normalize();
        if (!Files.isDirectory(folder)) {
            throw new InputException("--mesa " + given + ": no such folder");
        }
        if (folder.toString().contains(":") || folder.toString().contains(";")) {
            throw new InputException(
                    "--mesa " + given + ": the dynamic linker cannot search a path that has : or ; in it");
        }
        if (isMesonBuild(folder)) {
            return new MesaBuild(folder, builtFolders(folder), null, null);
        }
        List<Path> prefixes = List.of(folder.resolve("usr/local"), folder.resolve("usr"), folder);
        List<Path> libraries = libraryFolders(prefixes);
        if (libraries.isEmpty()) {
            throw new InputException(
                    "--mesa " + given
                            + " is no meson build folder, install prefix or root file system: it has no built driver under src, and no lib or usr/lib");
        }
        Path data = prefixes.stream()
                .map(prefix -> prefix.resolve("share"))
                .filter(share ->
                        Files.isDirectory(share.resolve("drirc.d")) || Files.isDirectory(share.resolve("glvnd")))
                .findFirst()
                .orElse(null);
        return new MesaBuild(folder, libraries, data, search(libraries, LOADER).orElse(null));
    }

    /** The build that a driver's library is part of, as far as finding its shim goes. */
    static MesaBuild around(Path library) {
        Path beside = library.toAbsolutePath().resolveSibling(".").normalize();
        return new MesaBuild(
                null, List.of(beside, beside.resolveSibling("drm-shim"), beside.resolveSibling("tools")), null, null);
    }

    /** A library of this Mesa, by its file name. */
    public Optional<Path> find(String library) {
        return search(libraries, library);
    }

    /** The library folders as the dynamic linker takes them, before those of {@code others}, which may be empty. */
    public String searchPath(String others) {
        List<String> folders =
                new ArrayList<>(libraries.stream().map(Path::toString).toList());
        if (!others.isEmpty()) {
            folders.add(others);
        }
        return String.join(":", folders);
    }

    /** For messages. */
    public String describe() {
        return folder == null ? "this machine's Mesa" : folder.toString();
    }

    /** A root's link to its loader may be absolute, and would lead to the machine's own. */
    private static Optional<Path> search(List<Path> folders, String name) {
        for (Path folder : folders) {
            Path file = folder.resolve(name);
            if (Files.isRegularFile(file) && !(name.equals(LOADER) && Files.isSymbolicLink(file))) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    private static boolean isMesonBuild(Path folder) {
        return builtFolders(folder).stream()
                .flatMap(built -> DriverFiles.filesIn(built.toString()).stream())
                .anyMatch(file -> file.getName().endsWith(".so"));
    }

    private static List<Path> builtFolders(Path build) {
        List<Path> folders = new ArrayList<>(List.of(build.resolve("src/egl"), build.resolve("src/gbm")));
        for (File part : DriverFiles.filesIn(build.resolve("src").toString())) {
            BUILT_IN.forEach(name -> folders.add(part.toPath().resolve(name)));
        }
        return folders.stream().filter(Files::isDirectory).toList();
    }

    private static List<Path> libraryFolders(List<Path> prefixes) {
        List<Path> folders = new ArrayList<>();
        for (Path prefix : prefixes) {
            for (String name : LIBRARY_FOLDERS) {
                if (Files.isDirectory(prefix.resolve(name))) {
                    folders.add(prefix.resolve(name));
                }
            }
        }
        return folders;
    }
}
