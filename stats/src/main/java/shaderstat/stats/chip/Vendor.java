package shaderstat.stats.chip;

/**
 * A maker of GPUs, with Mesa's driver for them.
 *
 * @param driver the Vulkan driver, such as RADV
 * @param variable tells the shim which chip to be; empty if it has only one
 * @param tried whether this driver has been run on its shim
 */
public record Vendor(
        String key, String name, String driver, String fileStem, String shimStem, String variable, boolean tried) {
    public String library() {
        return "libvulkan_" + fileStem + ".so";
    }

    public String shim() {
        return "lib" + shimStem + "_noop_drm_shim.so";
    }

    /** Until Mesa 26, RADV could be any of its chips with no shim. */
    public boolean hasNullDevice() {
        return key.equals("amd");
    }
}
