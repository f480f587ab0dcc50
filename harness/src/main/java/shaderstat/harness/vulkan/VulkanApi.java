package shaderstat.harness.vulkan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.corpus.process.Protocol;
import shaderstat.harness.driver.DeviceReport;
import shaderstat.harness.driver.DriverApi;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.driver.DriverLaunch;
import shaderstat.harness.driver.DriverRefusal;
import shaderstat.harness.driver.DriverSearch;
import shaderstat.harness.driver.DriverSettings;
import shaderstat.harness.vulkan.child.ChildMain;
import shaderstat.harness.vulkan.child.Reply;
import shaderstat.harness.vulkan.child.VulkanProtocol;
import shaderstat.harness.vulkan.loose.LoosePipeline;
import shaderstat.harness.vulkan.recipe.Recipe;
import shaderstat.harness.vulkan.recipe.RecordedState;
import shaderstat.stats.InputException;
import shaderstat.stats.Status;

/** Puts whole pipelines to a Vulkan driver. */
public final class VulkanApi implements DriverApi<Recipe, Reply> {
    public static final String BACKEND = "vulkan";

    @Override
    public String name() {
        return BACKEND;
    }

    @Override
    public Class<?> childMain() {
        return ChildMain.class;
    }

    @Override
    public Protocol<Recipe, Reply> protocol() {
        return new VulkanProtocol();
    }

    @Override
    public List<DriverLaunch> launches(DriverSettings settings) {
        Optional<String> lack = VulkanSupport.lack(settings);
        if (lack.isPresent()) {
            settings.requireKnownChip();
            throw new InputException(
                    "--gpu " + settings.gpu() + ": " + lack.get() + ".\n" + VulkanSupport.remedy(settings));
        }
        return new DriverSearch(settings).launches();
    }

    @Override
    public String advice(DriverSettings settings) {
        return VulkanSupport.remedy(settings);
    }

    @Override
    public DeviceReport device(Reply greeting) throws DriverRefusal {
        if (greeting instanceof Reply.Ready ready) {
            return ready.device();
        }
        throw new DriverRefusal(Status.FAILED, greeting.reason());
    }

    @Override
    public List<Job> split(Job job) {
        return job.recorded() != null ? List.of(job) : job.unlinked();
    }

    @Override
    public Recipe request(Job job, DeviceReport device, boolean withListings) {
        Recipe.Listings least =
                device.traits().contains(ChildMain.NO_CODE_HASH) ? Recipe.Listings.HASH : Recipe.Listings.NONE;
        Recipe.Listings listings = withListings ? Recipe.Listings.TEXT : least;
        RecordedPipeline recorded = job.recorded();
        if (recorded != null) {
            return RecordedState.recipe(recorded, listings);
        }
        boolean linksLibraries = device.traits().contains(ChildMain.PIPELINE_LIBRARIES);
        return LoosePipeline.recipe(job.stages().get(0).loadForDriver(), linksLibraries, listings);
    }

    @Override
    public Map<String, DriverExecutable> rows(Job job, Reply answer) throws DriverRefusal {
        if (answer instanceof Reply.Compiled compiled) {
            return ExecutableNames.byStage(job, compiled.executables());
        }
        throw new DriverRefusal(
                answer instanceof Reply.Unsupported ? Status.UNSUPPORTED : Status.FAILED, answer.reason());
    }
}
