package shaderstat.harness.driver;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;

/**
 * The files that make a driver what it is.
 *
 * @param paths its libraries and the places where it looks for settings, which may be folders and need not exist
 * @param named the places that its environment names, kept apart since a variable's value must never be stored
 */
record DriverFiles(List<String> paths, List<String> named) {
    /** A library is read this much at a time. In a search the pieces overlap by the longest path. */
    private static final int WINDOW = 1 << 18;

    private static final int MAX_PATH = 4096;

    /** @param libraries those that a child has loaded */
    static DriverFiles find(List<String> libraries, Map<String, String> environment) {
        Set<String> paths = new LinkedHashSet<>(libraries);
        paths.addAll(List.of("/usr/share/drirc.d", "/etc/drirc", environment.get("HOME") + "/.drirc"));
        for (String library : libraries) {
            if (new File(library).getName().matches("libvulkan_.*|libgallium.*|.*_dri.so")
                    && !environment.containsKey("DRIRC_CONFIGDIR")) {
                paths.addAll(drircPathsIn(map(Path.of(library))));
            }
        }
        return of(List.copyOf(paths), environment);
    }

    static DriverFiles of(List<String> paths, Map<String, String> environment) {
        List<String> named = new ArrayList<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            // Such as DRIRC_CONFIGDIR and RADV_FORCE_VRS_CONFIG_FILE.
            if (variable.getKey().contains("CONFIG")) {
                named.addAll(List.of(variable.getValue().split(":", -1)));
            }
        }
        return new DriverFiles(paths, named);
    }

    /** Sorted; empty if there is no such folder. */
    static List<File> filesIn(String folder) {
        File[] files = new File(folder).listFiles();
        return files == null ? List.of() : List.copyOf(new TreeSet<>(Arrays.asList(files)));
    }

    /** Covers what is in the files, and not where they are. */
    Fingerprint content() {
        Set<String> sums = new TreeSet<>();
        ByteBuffer chunk = ByteBuffer.allocateDirect(WINDOW);
        for (String name : withFolderContents()) {
            Path file = Path.of(name);
            if (Files.isRegularFile(file) && Files.isReadable(file)) {
                sums.add(file.getFileName() + " " + checksums(file, chunk));
            }
        }
        return new Hasher().put(String.join("\n", sums)).finish();
    }

    /** Differs whenever {@link #content} may, and costs no reading. */
    Fingerprint stamp() {
        return stamp(withFolderContents());
    }

    /** Differs whenever the loader or the dynamic linker may now choose other files than these. */
    Fingerprint searchStamp(List<String> searched) {
        Set<String> places = new TreeSet<>(List.of("/etc/ld.so.cache"));
        for (String path : paths) {
            if (path.contains(".so")) {
                places.add(path.substring(0, path.lastIndexOf('/') + 1));
            }
        }
        places.addAll(searched);
        places.remove("");
        return stamp(places);
    }

    /** LLVM alone is over 100 MB, and these two are the only hashes that a cold JVM runs at memory speed. */
    private static String checksums(Path file, ByteBuffer chunk) {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(chunk.clear()) >= 0) {
                first.update(chunk.flip());
                second.update(chunk.rewind());
            }
            return channel.size() + " " + first.getValue() + " " + second.getValue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> withFolderContents() {
        List<String> all = new ArrayList<>(paths);
        all.addAll(named);
        for (String path : List.copyOf(all)) {
            for (File file : filesIn(path)) {
                all.add(file.getPath());
            }
        }
        return all;
    }

    /** The change time is in it because, unlike the modification time, no build tool can set it back. */
    private static Fingerprint stamp(Collection<String> paths) {
        Hasher hasher = new Hasher();
        for (String path : paths) {
            hasher.put(path);
            try {
                Map<String, Object> facts = Files.readAttributes(Path.of(path), "unix:ino,size,ctime");
                hasher.put((Long) facts.getOrDefault("ino", 0L)).put((Long) facts.getOrDefault("size", 0L));
                hasher.put(((FileTime) Objects.requireNonNull(facts.get("ctime"))).to(TimeUnit.NANOSECONDS));
            } catch (IOException absent) {
                hasher.put(0);
            }
        }
        return hasher.finish();
    }

    /** Mesa has the paths of its settings compiled in, under whatever prefix it was built for. */
    private static List<String> drircPathsIn(ByteBuffer library) {
        List<String> paths = new ArrayList<>();
        byte[] window = new byte[WINDOW + MAX_PATH];
        for (int from = 0; from >= 0 && from < library.limit(); from += WINDOW) {
            int length = Math.min(window.length, library.limit() - from);
            library.get(from, window, 0, length);
            String text = new String(window, 0, length, StandardCharsets.ISO_8859_1);
            for (int at = text.indexOf("/drirc"); at >= 0; at = text.indexOf("/drirc", at + 1)) {
                int start = text.lastIndexOf(0, at) + 1;
                if (start > 0 && text.charAt(start) == '/') {
                    String path = new String(window, start, at - start, StandardCharsets.UTF_8) + "/drirc";
                    paths.addAll(List.of(path, path + ".d"));
                }
            }
        }
        return paths;
    }

    private static ByteBuffer map(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
