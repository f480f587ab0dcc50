import java.util.List;

/** The commands that ours are set beside, and the drivers that both sides run. */
record Peers(Workspace work, Options options) {
    static final Driver RADV = new Driver("RADV", "navi21", "radeon", "amdgpu", "AMDGPU_GPU_ID=navi21");
    static final List<Driver> DRIVERS = List.of(
            RADV,
            new Driver("NVK", "ad102", "nouveau", "nouveau", "NOUVEAU_CHIPSET=192"),
            new Driver("Turnip", "a750", "freedreno", "freedreno", "FD_GPU_ID=750"),
            new Driver("Honeykrisp", "m1", "asahi", "asahi", ""));

    private static final String LIBRARIES = "usr/lib/x86_64-linux-gnu";

    /** @param chip the variable that makes the shim that GPU */
    record Driver(String name, String gpu, String manifest, String shim, String chip) {}

    /** Our options for the driver that the peers get. */
    String ourOptions(String backend, Driver driver) {
        String build = options.has("--mesa") ? " --mesa " + options.below("--mesa", "") : "";
        return " --backend " + backend + " --gpu " + driver.gpu()
                + (usesIcd(driver) ? " --icd " + options.file("--icd") : build);
    }

    Command spirvOpt(String corpus) {
        String optimise = options.spirvTool("spirv-opt") + " -O --skip-validation -o /dev/null";
        // 123 is xargs' word that some module was refused, as a few are.
        String each = "find " + corpus + " -name '*.spv' -print0 | xargs -0 -P2 -n1 " + optimise + " || [ $? = 123 ]";
        return Command.of(each, () -> work.execute(options.spirvTool("spirv-opt") + " --version"));
    }

    Command replay(Driver driver, String archive, Command.Setup... setups) {
        String replay = "\"$(command -v " + options.file("--replay") + ")\"";
        String flags = " --num-threads 2 --enable-pipeline-stats replay.csv ";
        // Neither peer's exit code says whether it measured anything.
        String line = on(driver, replay) + flags + archive + " && grep -q Executable replay.csv";
        return Command.of("rm -f replay.csv; " + line, setups);
    }

    Command shaderDbRun(Driver driver) {
        String line = on(driver, options.below("--shader-db", "run")) + " -j2 " + shaderDbShaders();
        return Command.of(line + " >run.log && grep -q 'shader_test - ' run.log");
    }

    String shaderDbShaders() {
        return options.below("--shader-db", "shaders");
    }

    Command reportFossil(String files, Command.Setup made) {
        return Command.of(options.file("--python") + " " + options.file("--report-fossil") + " " + files, made);
    }

    private boolean usesIcd(Driver driver) {
        return driver.equals(RADV) && options.has("--icd") && !options.has("--mesa");
    }

    /** A driver can hang and eat memory, and the peers have no limits of their own. */
    private String on(Driver driver, String program) {
        String start = "ulimit -v 8000000; timeout 600 env MESA_SHADER_CACHE_DISABLE=true " + driver.chip();
        String shim = "lib" + driver.shim() + "_noop_drm_shim.so";
        if (usesIcd(driver)) {
            return start + " RADV_FORCE_FAMILY=navi21 VK_ICD_FILENAMES=" + options.file("--icd") + " " + program;
        }
        String root = options.has("--mesa") ? options.below("--mesa", "") : "";
        String manifest = " VK_ICD_FILENAMES=\"$(ls " + root + "/usr/share/vulkan/icd.d/" + driver.manifest()
                + "_icd*.json | tail -1)\" ";
        if (!options.has("--mesa")) {
            return start + manifest + "LD_PRELOAD=" + shim + " " + program;
        }
        String libraries = root + "/" + LIBRARIES;
        return start + manifest + "DRIRC_CONFIGDIR=" + root + "/usr/share/drirc.d GBM_BACKENDS_PATH=" + libraries
                + "/gbm __EGL_VENDOR_LIBRARY_DIRS=" + root + "/usr/share/glvnd/egl_vendor.d " + libraries
                + "/ld-linux-x86-64.so.2 --library-path " + libraries + ":/" + LIBRARIES + " --preload " + shim + " "
                + program;
    }
}
