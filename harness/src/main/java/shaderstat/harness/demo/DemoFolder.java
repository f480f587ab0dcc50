package shaderstat.harness.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.BundledShaders;
import shaderstat.corpus.hash.Hasher;
import shaderstat.stats.InputException;

/** The folder that the demo writes to. It replaces nothing there that a demo did not write. */
public record DemoFolder(Path path) {
    public static final String EDITED_FILE = "lighting/brdf.glsl";

    /** One edit that costs, among two that do not. */
    private static final List<Map.Entry<String, String>> EDITS = List.of(
            Map.entry("// Inverse-square falloff,", "// A point light's falloff is inverse-square,"),
            Map.entry("spread", "denominator"),
            Map.entry(
                    "    return headOn + (1.0 - headOn) * pow(1.0 - cosine, 5.0);",
                    "    vec3 film = 0.5 + 0.5 * cos(vec3(9.7, 11.8, 14.3) * acos(cosine));\n"
                            + "    return headOn + (film - headOn) * pow(1.0 - cosine, 5.0);"));

    /** Holds the front page as the last demo left it, in brief. */
    private static final String MARK = ".demo";

    /** Refuses a folder whose dashboard or report is someone else's. */
    public void claim() throws IOException {
        Path mark = Files.createDirectories(path).resolve(MARK);
        boolean usedBefore = Files.exists(path.resolve("bundled-shaders"));
        boolean rebuilt = Files.exists(mark)
                && Files.exists(frontPage())
                && !Files.readString(mark).equals(digest());
        for (Path page : List.of(frontPage(), report())) {
            if (Files.exists(page) && (!usedBefore || rebuilt)) {
                throw new InputException(
                        page + " was not written by the demo, and is left alone; choose another folder with --out");
            }
        }
        Files.deleteIfExists(mark);
    }

    /** Notes that the front page which is there now is the demo's. */
    public void markDashboard() throws IOException {
        Files.writeString(path.resolve(MARK), digest());
    }

    private String digest() throws IOException {
        return new Hasher().putFile(frontPage()).finish().toString();
    }

    private Path frontPage() {
        return path.resolve("index.html");
    }

    public Path report() {
        return path.resolve("change.html");
    }

    public Path shaders() throws IOException {
        return unpack("bundled-shaders", List.of());
    }

    public Path editedShaders() throws IOException {
        return unpack("edited-shaders", EDITS);
    }

    /** A copy from an earlier demo is left alone, since it is there to be edited. */
    private Path unpack(String name, List<Map.Entry<String, String>> edits) throws IOException {
        Path shaders = path.resolve(name);
        if (!Files.exists(shaders)) {
            Path copy = BundledShaders.copyTo(path.resolve("." + name + ".part"));
            for (Map.Entry<String, String> edit : edits) {
                Path file = copy.resolve(EDITED_FILE);
                Files.writeString(file, Files.readString(file).replace(edit.getKey(), edit.getValue()));
            }
            Files.move(copy, shaders);
        }
        return shaders;
    }
}
