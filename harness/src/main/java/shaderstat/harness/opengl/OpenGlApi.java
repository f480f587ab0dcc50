package shaderstat.harness.opengl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.process.Protocol;
import shaderstat.corpus.source.ShaderTest;
import shaderstat.corpus.source.StageNames;
import shaderstat.harness.driver.DeviceReport;
import shaderstat.harness.driver.DriverApi;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.driver.DriverLaunch;
import shaderstat.harness.driver.DriverRefusal;
import shaderstat.harness.driver.DriverSearch;
import shaderstat.harness.driver.DriverSettings;
import shaderstat.harness.driver.MesaBuild;
import shaderstat.harness.opengl.child.GlChild;
import shaderstat.harness.opengl.child.GlProgram;
import shaderstat.harness.opengl.child.GlProgram.GlShader;
import shaderstat.harness.opengl.child.GlProtocol;
import shaderstat.harness.opengl.child.GlReply;
import shaderstat.ir.ShaderException;
import shaderstat.stats.InputException;
import shaderstat.stats.Status;
import shaderstat.stats.chip.Chip;
import shaderstat.stats.importer.StatisticsFile;

/** Puts GLSL programs to an OpenGL driver. */
public final class OpenGlApi implements DriverApi<GlProgram, GlReply> {
    private static final String PACKAGES = "libegl1, libegl-mesa0, libgl1-mesa-dri and mesa-drm-shim";

    private final boolean forListings;

    /** A driver decides when it starts whether to print its code, so processes that give listings are set apart. */
    public OpenGlApi(boolean forListings) {
        this.forListings = forListings;
    }

    @Override
    public String name() {
        return StatisticsFile.OPENGL;
    }

    @Override
    public Class<?> childMain() {
        return GlChild.class;
    }

    @Override
    public Protocol<GlProgram, GlReply> protocol() {
        return new GlProtocol();
    }

    @Override
    public List<DriverLaunch> launches(DriverSettings settings) {
        MesaBuild mesa = settings.mesa();
        // The dynamic linker would fall back on the machine's own Mesa, without a word.
        if (mesa.folder() != null
                && mesa.find("libEGL_mesa.so.0")
                        .or(() -> mesa.find("libEGL.so.1"))
                        .isEmpty()) {
            throw new InputException(mesa.describe() + " has no EGL library.\n" + advice(settings));
        }
        List<DriverLaunch> launches = new ArrayList<>();
        for (DriverLaunch launch : new DriverSearch(settings).launches()) {
            if (!launch.isNullDevice()) {
                launches.add(GlVariables.addTo(launch, settings, forListings));
            }
        }
        return launches;
    }

    @Override
    public String advice(DriverSettings settings) {
        Chip chip = settings.chip();
        String needs = chip == null ? "" : ", and " + chip.vendor().shim() + " with this chip in it";
        return "The OpenGL back end needs Mesa's EGL and Gallium drivers" + needs + ". Debian's packages are "
                + PACKAGES + "; --mesa DIR takes another Mesa.";
    }

    @Override
    public DeviceReport device(GlReply greeting) throws DriverRefusal {
        if (greeting instanceof GlReply.Lacking lacking) {
            throw new DriverRefusal(Status.FAILED, lacking.reason());
        }
        return ((GlReply.Opened) greeting).device();
    }

    @Override
    public boolean keepsDriverNames() {
        return true;
    }

    @Override
    public List<Job> split(Job job) {
        List<JobStage> partners = job.partners().find();
        return partners.isEmpty()
                ? List.of(job)
                : List.of(new Job(
                        job.app(),
                        job.shader(),
                        List.of(new LinkedStage(job.stages().get(0), partners)),
                        null));
    }

    @Override
    public GlProgram request(Job job, DeviceReport device, boolean withListings) {
        List<JobStage> stages = sources(job);
        Optional<String> test =
                stages.isEmpty() ? Optional.empty() : stages.get(0).shaderTest();
        if (test.isPresent()) {
            return Programs.of(new ShaderTest(test.get()), withListings);
        }
        if (job.recorded() != null) {
            throw notGlsl();
        }
        List<GlShader> shaders = new ArrayList<>();
        for (JobStage stage : stages) {
            if (stage.size() == 0) {
                // The scan found it broken, and loading says how.
                stage.load();
            }
            String text = stage.glsl().orElseThrow(OpenGlApi::notGlsl);
            shaders.add(new GlShader(StageNames.ofWord(stage.label()).orElseThrow(), false, text));
        }
        return Programs.of(shaders, withListings);
    }

    @Override
    public Map<String, DriverExecutable> rows(Job job, GlReply answer) throws DriverRefusal {
        if (answer instanceof GlReply.Lacking lacking) {
            throw new DriverRefusal(Status.UNSUPPORTED, lacking.reason());
        }
        if (answer instanceof GlReply.Rejected rejected) {
            throw new DriverRefusal(Status.INVALID, GlErrors.reason(sources(job), rejected));
        }
        Map<String, DriverExecutable> rows = GlRows.byStage((GlReply.Linked) answer);
        if (job.stages().get(0) instanceof LinkedStage linked) {
            rows.keySet().removeIf(stage -> !GlRows.isMadeOf(stage, linked.label()));
        }
        if (rows.isEmpty()) {
            throw new DriverRefusal(Status.UNSUPPORTED, "it links, but the driver gives no statistics for it");
        }
        return rows;
    }

    private static List<JobStage> sources(Job job) {
        return !job.stages().isEmpty() && job.stages().get(0) instanceof LinkedStage linked
                ? linked.all()
                : job.stages();
    }

    private static ShaderException notGlsl() {
        return ShaderException.unsupported(
                "the OpenGL back end takes GLSL and .shader_test files; try --backend vulkan");
    }
}
