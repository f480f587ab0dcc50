package shaderstat.harness.vulkan.recipe;

import java.util.List;
import shaderstat.harness.vulkan.device.Application;

/**
 * All that a driver's process needs to make one pipeline. Each step creates an object, and the last the pipeline.
 *
 * @param needs checked before the first step, since a driver may crash on what it never claimed to support
 * @param listings what is wanted of the driver's IR and assembly
 */
public record Recipe(Application application, List<Need> needs, List<Step> steps, Listings listings) {

    public enum Listings {
        NONE,
        /** A hash of the last, to stand for the code where the driver gives no hash of its own. */
        HASH,
        TEXT
    }

    /**
     * Something that the device must have.
     *
     * @param what for the message, such as {@code SPIR-V capability Float64}
     * @param alternatives one is enough; each is a question for {@code VulkanDevice.has}
     */
    public record Need(String what, List<String> alternatives) {}

    /**
     * A create-info structure, at the start of {@code memory}, followed by everything that it points to.
     *
     * @param pointers the places in memory that hold an offset into it, to be turned into an address
     * @param handles the places that hold the index of an earlier step, to be turned into that step's object
     */
    @SuppressWarnings("ArrayRecordComponent") // Steps are sent, never compared.
    public record Step(ObjectKind kind, byte[] memory, List<Integer> pointers, List<Integer> handles) {}
}
