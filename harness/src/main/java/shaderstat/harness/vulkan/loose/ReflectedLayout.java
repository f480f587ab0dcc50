package shaderstat.harness.vulkan.loose;

import static org.lwjgl.util.spvc.Spv.*;
import static shaderstat.ir.spirv.Decorations.ABSENT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import shaderstat.harness.vulkan.recipe.Handle;
import shaderstat.harness.vulkan.recipe.ObjectKind;
import shaderstat.harness.vulkan.recipe.RecipeBuilder;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** The pipeline layout that has just the descriptors and push constants that a shader uses. */
final class ReflectedLayout {
    private static final int UNSIZED_ARRAY_LENGTH = 1024;
    private static final int MAX_SETS = 64;

    /** The largest descriptor that Vulkan allows in a heap, so that it suits every device. */
    private static final int HEAP_STRIDE = 256;

    private static final int HEAP_MAPPINGS = 1000135006;
    private static final int ANY_RESOURCE = 0x7fffffff;

    // VkDescriptorType
    private static final int SAMPLER = 0;
    private static final int COMBINED_IMAGE_SAMPLER = 1;
    private static final int SAMPLED_IMAGE = 2;
    private static final int STORAGE_IMAGE = 3;
    private static final int UNIFORM_TEXEL_BUFFER = 4;
    private static final int STORAGE_TEXEL_BUFFER = 5;
    private static final int UNIFORM_BUFFER = 6;
    private static final int STORAGE_BUFFER = 7;
    private static final int INPUT_ATTACHMENT = 10;
    private static final int ACCELERATION_STRUCTURE = 1000150000;

    private record Binding(int type, int count) {}

    private record Collision(int variable, int set, int number, Binding binding) {}

    private final Reflection shader;
    private final List<Map<Integer, Binding>> sets = new ArrayList<>();
    private final Map<Integer, Integer> inputAttachments = new HashMap<>();
    private final List<Collision> collisions = new ArrayList<>();

    /** The binding that each colliding variable was given instead. */
    private final Map<Integer, Integer> renumbered = new HashMap<>();

    private long pushConstantBytes;

    private ReflectedLayout(Reflection shader) {
        this.shader = shader;
    }

    static ReflectedLayout of(Reflection shader) {
        ReflectedLayout layout = new ReflectedLayout(shader);
        layout.addUsedVariables();
        layout.renumberCollisions();
        return layout;
    }

    private void addUsedVariables() {
        for (int variable : shader.usedVariables()) {
            if (shader.isDecorated(variable, SpvDecorationBuiltIn)) {
                // A descriptor heap, which has no binding.
                continue;
            }
            switch (shader.storageClass(variable)) {
                case SpvStorageClassUniformConstant, SpvStorageClassUniform, SpvStorageClassStorageBuffer ->
                    addDescriptor(variable);
                case SpvStorageClassPushConstant ->
                    pushConstantBytes = Math.max(pushConstantBytes, size(shader.typeOf(variable), 0, 0));
                default -> {}
            }
        }
    }

    /** HLSL counts its buffers, images and samplers apart, and leaves it to the engine to shift them. */
    private void renumberCollisions() {
        Map<List<Integer>, Integer> moved = new HashMap<>();
        for (Collision collision : collisions) {
            Map<Integer, Binding> set = sets.get(collision.set());
            List<Integer> place = List.of(collision.set(), collision.number(), kind(collision.binding()));
            int number = moved.computeIfAbsent(place, key -> Collections.max(set.keySet()) + 1);
            set.merge(number, collision.binding(), ReflectedLayout::share);
            renumbered.put(collision.variable(), number);
        }
    }

    /** The module with its colliding bindings changed to those of this layout. */
    SpirvModule applyTo(SpirvModule module) {
        if (renumbered.isEmpty()) {
            return module;
        }
        int[] words = module.words().clone();
        Set<Integer> left = new HashSet<>(renumbered.keySet());
        for (int at = SpirvModule.HEADER_WORDS; at < words.length; at = module.next(at)) {
            if (words[at] == (4 << 16 | SpvOpDecorate)
                    && words[at + 2] == SpvDecorationBinding
                    && left.remove(words[at + 1])) {
                words[at + 3] = renumbered.getOrDefault(words[at + 1], 0);
            }
        }
        if (!left.isEmpty()) {
            throw ShaderException.unsupported(
                    "two kinds of descriptor share a binding that is not theirs alone to change");
        }
        return SpirvModule.of(words);
    }

    /** For a shader that uses descriptor heaps, and so can have no layout: its bindings, one after another in the heap. */
    Map<String, Object> heapMappings() {
        List<Object> mappings = new ArrayList<>();
        long offset = 0;
        for (int set = 0; set < sets.size(); set++) {
            for (Map.Entry<Integer, Binding> binding : sets.get(set).entrySet()) {
                Map<String, Object> place = Map.of(
                        "heapOffset",
                        offset,
                        "heapArrayStride",
                        HEAP_STRIDE,
                        "samplerHeapOffset",
                        offset,
                        "samplerHeapArrayStride",
                        HEAP_STRIDE);
                mappings.add(Map.of(
                        "descriptorSet",
                        set,
                        "firstBinding",
                        binding.getKey(),
                        "bindingCount",
                        1,
                        "resourceMask",
                        ANY_RESOURCE,
                        "sourceData",
                        Map.of("constantOffset", place)));
                offset += (long) HEAP_STRIDE * binding.getValue().count();
            }
        }
        return Map.of("sType", HEAP_MAPPINGS, "mappings", mappings);
    }

    /** The image type of each input attachment, by its index. */
    Map<Integer, Integer> inputAttachments() {
        return inputAttachments;
    }

    Handle addTo(RecipeBuilder recipe) {
        int stage = shader.stage().vulkanBit();
        List<Handle> layouts = new ArrayList<>();
        for (Map<Integer, Binding> set : sets) {
            List<Object> bindings = new ArrayList<>();
            set.forEach((number, binding) -> bindings.add(Map.of(
                    "binding",
                    number,
                    "descriptorType",
                    binding.type(),
                    "descriptorCount",
                    binding.count(),
                    "stageFlags",
                    stage)));
            layouts.add(recipe.object(ObjectKind.SET_LAYOUT, Map.of("bindings", bindings)));
        }
        long size = Math.min(pushConstantBytes + 3, Integer.MAX_VALUE) / 4 * 4;
        List<Object> ranges = size == 0 ? List.of() : List.of(Map.of("stageFlags", stage, "size", size));
        return recipe.object(ObjectKind.PIPELINE_LAYOUT, Map.of("setLayouts", layouts, "pushConstantRanges", ranges));
    }

    private void addDescriptor(int variable) {
        int type = shader.typeOf(variable);
        int count = 1;
        while (shader.opcode(type) == SpvOpTypeArray || shader.opcode(type) == SpvOpTypeRuntimeArray) {
            int length = shader.arrayLength(type);
            count *= length == ABSENT ? UNSIZED_ARRAY_LENGTH : length;
            type = shader.partType(type, 0);
        }
        Binding binding = new Binding(descriptorType(variable, type), count);
        if (binding.type() == INPUT_ATTACHMENT) {
            int first = Math.max(0, shader.decoration(variable, SpvDecorationInputAttachmentIndex));
            for (int i = 0; i < Math.min(count, Slots.MAX_LOCATIONS); i++) {
                inputAttachments.put(first + i, type);
            }
        }
        int set = Math.max(0, shader.decoration(variable, SpvDecorationDescriptorSet));
        int number = Math.max(0, shader.decoration(variable, SpvDecorationBinding));
        if (set >= MAX_SETS) {
            throw ShaderException.unsupported("descriptor set " + set + " is past the limit of " + MAX_SETS + " sets");
        }
        while (sets.size() <= set) {
            sets.add(new TreeMap<>());
        }
        if (kind(sets.get(set).getOrDefault(number, binding)) == kind(binding)) {
            sets.get(set).merge(number, binding, ReflectedLayout::share);
        } else {
            collisions.add(new Collision(variable, set, number, binding));
        }
    }

    /** Descriptors of one kind can share a binding. HLSL often puts an image and its sampler on one. */
    private static int kind(Binding binding) {
        return binding.type() <= SAMPLED_IMAGE ? COMBINED_IMAGE_SAMPLER : binding.type();
    }

    private static Binding share(Binding one, Binding other) {
        return new Binding(
                one.type() == other.type() ? one.type() : COMBINED_IMAGE_SAMPLER, Math.max(one.count(), other.count()));
    }

    private int descriptorType(int variable, int type) {
        return switch (shader.opcode(type)) {
            case SpvOpTypeSampler -> SAMPLER;
            case SpvOpTypeImage -> imageType(type, SAMPLED_IMAGE);
            case SpvOpTypeSampledImage -> imageType(shader.operand(type, 0), COMBINED_IMAGE_SAMPLER);
            case SpvOpTypeAccelerationStructureKHR -> ACCELERATION_STRUCTURE;
            default -> {
                if (shader.storageClass(variable) == SpvStorageClassUniformConstant) {
                    throw ShaderException.unsupported("a uniform outside a block, which only OpenGL allows");
                }
                boolean uniform = shader.storageClass(variable) == SpvStorageClassUniform
                        && !shader.isDecorated(type, SpvDecorationBufferBlock);
                yield uniform ? UNIFORM_BUFFER : STORAGE_BUFFER;
            }
        };
    }

    private int imageType(int image, int ifSampled) {
        boolean storage = shader.operand(image, 5) == 2;
        return switch (shader.operand(image, 1)) {
            case SpvDimSubpassData -> INPUT_ATTACHMENT;
            case SpvDimBuffer -> storage ? STORAGE_TEXEL_BUFFER : UNIFORM_TEXEL_BUFFER;
            default -> storage ? STORAGE_IMAGE : ifSampled;
        };
    }

    /** A matrix takes its stride from the structure that it is a member of. */
    private long size(int type, int struct, int member) {
        return switch (shader.opcode(type)) {
            case SpvOpTypeInt, SpvOpTypeFloat -> shader.width(type) / 8;
            case SpvOpTypePointer -> Long.BYTES;
            case SpvOpTypeVector -> shader.partCount(type) * size(shader.partType(type, 0), struct, member);
            case SpvOpTypeArray -> (long) shader.partCount(type) * shader.decoration(type, SpvDecorationArrayStride);
            case SpvOpTypeMatrix -> {
                boolean byRows = shader.decoration(struct, member, SpvDecorationRowMajor) != ABSENT;
                long vectors = shader.partCount(byRows ? shader.partType(type, 0) : type);
                yield vectors * shader.decoration(struct, member, SpvDecorationMatrixStride);
            }
            default -> structSize(type);
        };
    }

    private long structSize(int struct) {
        int last = ABSENT;
        for (int i = 0; i < shader.partCount(struct); i++) {
            if (last == ABSENT
                    || shader.decoration(struct, i, SpvDecorationOffset)
                            > shader.decoration(struct, last, SpvDecorationOffset)) {
                last = i;
            }
        }
        return last == ABSENT
                ? 0
                : shader.decoration(struct, last, SpvDecorationOffset)
                        + size(shader.partType(struct, last), struct, last);
    }
}
