package shaderstat.harness.cli;

import java.io.File;
import java.sql.SQLException;
import shaderstat.harness.Build;
import shaderstat.passes.revision.Presets;
import shaderstat.stats.Catalogue;
import shaderstat.stats.store.Store;

/**
 * Loads what a command will need on another core, while Picocli takes its tenth of a second over the arguments. That is
 * a quarter of a cached run or of a diff. A wrong guess costs only the idle core's time.
 */
final class Preload extends Thread {
    private final boolean compiles;

    private Preload(boolean compiles) {
        super("preload");
        this.compiles = compiles;
        setDaemon(true);
    }

    static void start(String[] args) {
        if (args.length < 2) {
            return;
        }
        boolean compiles = args[0].equals("run") || args[0].equals("compare");
        if (compiles || (args[0].equals("diff") && !new File(args[1]).isFile())) {
            new Preload(compiles).start();
        }
    }

    @Override
    public void run() {
        try {
            Store.loadDriver();
            Catalogue.standard();
            if (compiles) {
                Presets.named("default");
                Build.fingerprint();
            }
        } catch (SQLException | RuntimeException | LinkageError ignored) {
            // The command meets the same fault, and reports it in its place.
        }
    }
}
