package shaderstat.reports.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.store.Store;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("report.md"), "old");

        assertThatThrownBy(() -> OutputFile.write(file, out -> {
                    out.append("half").flush();
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(InputException.class)
                .hasMessage("cannot write " + file + ": No space left on device");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("report.md");
    }

    @Test
    void makesTheFoldersOnTheWay() {
        OutputFile.write(folder.resolve("public/a/report.md"), out -> out.write("new"));

        assertThat(folder.resolve("public/a/report.md")).hasContent("new");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void writesThroughALinkAndKeepsThePermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("private.md"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.md"), file);

        OutputFile.write(link, out -> out.write("new"));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aDatabaseIsNeverReplaced() throws IOException {
        Path db = folder.resolve("history.db");
        Store.create(db, Catalogue.standard()).close();
        byte[] before = Files.readAllBytes(db);

        assertThatThrownBy(() -> OutputFile.write(db, out -> out.write("report")))
                .hasMessageContaining("it is a database");
        assertThat(db).hasBinaryContent(before);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRedirectedStreamKeepsWhatItHad() throws IOException {
        Path log = folder.resolve("job.log");
        try (var redirected = Files.newOutputStream(log);
                var descriptors = Files.list(Path.of("/dev/fd"))) {
            redirected.write('a');
            Path real = log.toRealPath();
            for (Path descriptor : descriptors.toList()) {
                if (descriptor.toFile().getCanonicalFile().toPath().equals(real)) {
                    OutputFile.write(descriptor, out -> out.write("b"));
                }
            }
        }

        assertThat(log).hasContent("ab");
    }
}
