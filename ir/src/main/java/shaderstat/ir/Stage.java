package shaderstat.ir;

import java.util.Locale;
import java.util.Optional;

/** A pipeline stage, with the numbers by which SPIR-V and Vulkan know it. */
public enum Stage {
    VS(0, 0x1),
    TCS(1, 0x2),
    TES(2, 0x4),
    GS(3, 0x8),
    FS(4, 0x10),
    CS(5, 0x20),
    TASK(5364, 0x40),
    MESH(5365, 0x80),
    RGEN(5313, 0x100),
    RAHIT(5315, 0x200),
    RCHIT(5316, 0x400),
    RMISS(5317, 0x800),
    RINT(5314, 0x1000),
    RCALL(5318, 0x2000);

    private static final int TASK_NV = 5267;
    private static final int MESH_NV = 5268;

    private final int executionModel;
    private final int vulkanBit;
    private final String label = name().toLowerCase(Locale.ROOT);

    Stage(int executionModel, int vulkanBit) {
        this.executionModel = executionModel;
        this.vulkanBit = vulkanBit;
    }

    /** The name in reports and exports, such as {@code fs}. */
    public String label() {
        return label;
    }

    /** SPIR-V's number for it. */
    public int executionModel() {
        return executionModel;
    }

    /** The {@code VkShaderStageFlagBits} value. */
    public int vulkanBit() {
        return vulkanBit;
    }

    /** Whether invocations come in workgroups that share memory. */
    public boolean hasWorkgroups() {
        return this == CS || this == TASK || this == MESH;
    }

    /** Empty for models that Vulkan does not have, such as an OpenCL kernel. */
    public static Optional<Stage> ofExecutionModel(int model) {
        for (Stage stage : values()) {
            if (stage.executionModel == model) {
                return Optional.of(stage);
            }
        }
        return model == TASK_NV ? Optional.of(TASK) : model == MESH_NV ? Optional.of(MESH) : Optional.empty();
    }

    public static Optional<Stage> ofVulkanBit(int bit) {
        for (Stage stage : values()) {
            if (stage.vulkanBit == bit) {
                return Optional.of(stage);
            }
        }
        return Optional.empty();
    }
}
