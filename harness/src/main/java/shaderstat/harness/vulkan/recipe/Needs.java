package shaderstat.harness.vulkan.recipe;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.harness.vulkan.device.DataFile;
import shaderstat.harness.vulkan.device.VulkanDevice;
import shaderstat.harness.vulkan.recipe.Recipe.Need;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** Collects what one pipeline asks of a device, by the table in requirements.txt. */
final class Needs {
    private static final int FIRST_EXTENSION_VALUE = 1_000_000_000;
    private static final int BLOCK = 1000;

    /** The Vulkan version that takes each minor version of SPIR-V, with the extension that stands in for it. */
    private static final List<List<String>> SPIRV_VERSIONS = List.of(
            List.of("vulkan1.0"),
            List.of("vulkan1.1"),
            List.of("vulkan1.1"),
            List.of("vulkan1.1"),
            List.of("vulkan1.2", "VK_KHR_spirv_1_4"),
            List.of("vulkan1.2"),
            List.of("vulkan1.3"));

    private static final Map<String, List<String>> ROWS = new HashMap<>();

    static {
        for (List<String> row : DataFile.rows(Needs.class, "requirements.txt")) {
            ROWS.put(row.get(0) + " " + row.get(1), row);
        }
    }

    private final Map<String, Need> needs = new LinkedHashMap<>();

    List<Need> list() {
        return List.copyOf(needs.values());
    }

    void module(SpirvModule module) {
        int[] words = module.words();
        int minor = words[1] >>> 8 & 0xff;
        add("SPIR-V 1." + minor, SPIRV_VERSIONS.get(minor));
        for (int at = SpirvModule.HEADER_WORDS; at < words.length; at = module.next(at)) {
            int opcode = words[at] & 0xffff;
            if (opcode == SpvOpCapability && module.next(at) > at + 1) {
                lookUp("capability " + words[at + 1], "SPIR-V capability ", Integer.toString(words[at + 1]));
            } else if (opcode == SpvOpExtension) {
                String name = module.string(at + 1, module.next(at));
                lookUp("extension " + name, "SPIR-V extension ", name);
            } else {
                break;
            }
        }
    }

    /** An enumerant or an {@code sType}, which needs the extension that brought it. */
    void value(String member, int value) {
        if (value >= FIRST_EXTENSION_VALUE) {
            String own = "enum " + value;
            lookUp(ROWS.containsKey(own) ? own : "block " + (value - value % BLOCK), member + " ", "" + value);
        }
    }

    void format(int format) {
        if (format != 0) {
            add("VkFormat " + format, List.of(VulkanDevice.FORMAT + format));
        }
    }

    void pipelineFlags(long flags) {
        for (long rest = flags; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            lookUp("flag " + bit, "pipeline flag ", "bit " + bit);
        }
    }

    void matrix(String shape) {
        needs.putIfAbsent(shape, new Need("a cooperative matrix's size", List.of(shape)));
    }

    void subgroupSize(int size) {
        add("a required subgroup size of " + size, List.of("subgroup." + size));
    }

    private void lookUp(String key, String kind, String value) {
        List<String> row = ROWS.get(key);
        String what = kind + (row == null || row.get(2).equals("-") ? value : row.get(2));
        if (row == null || row.size() == 3) {
            throw ShaderException.unsupported(what + " is not one that shaderstat can enable");
        }
        add(what, row.subList(3, row.size()));
    }

    private void add(String what, List<String> alternatives) {
        if (!alternatives.get(0).equals("vulkan1.0")) {
            needs.putIfAbsent(what, new Need(what, alternatives));
        }
    }
}
