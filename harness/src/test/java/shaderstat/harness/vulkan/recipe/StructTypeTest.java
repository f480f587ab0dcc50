package shaderstat.harness.vulkan.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import shaderstat.harness.vulkan.recipe.StructType.Element;
import shaderstat.harness.vulkan.recipe.StructType.Member;

/** LWJGL's bindings are generated from the Vulkan registry, so they are an independent account of each structure. */
class StructTypeTest {
    @Test
    void everyMemberIsWhereLwjglHasIt() throws Exception {
        for (StructType type : StructType.all()) {
            Class<?> binding = Class.forName("org.lwjgl.vulkan." + type.name);
            Map<Integer, String> names = memberNames(binding);
            assertThat(type.size())
                    .as(type.name)
                    .isEqualTo(binding.getField("SIZEOF").getInt(null));
            if (type.name.equals("VkRect2D") || type.isUnion()) {
                // Fossilize writes a rectangle's offset and extent as four plain members, and a union's all begin at 0.
                continue;
            }
            assertThat(type.members.stream().map(Member::offset))
                    .as(type.name)
                    .containsExactlyElementsOf(names.keySet());
            for (Member member : type.members) {
                String stem = member.key().toUpperCase(Locale.ROOT).replaceFirst("S$", "");
                assertThat(names.get(member.offset()))
                        .as(type.name)
                        .contains(member.element() == Element.LENGTH ? "COUNT" : stem);
            }
        }
    }

    @Test
    void everyStructureTypeIsLwjgls() throws Exception {
        for (StructType type : StructType.all()) {
            if (type.structureType >= 0) {
                Class<?> binding = Class.forName("org.lwjgl.vulkan." + type.name);
                assertThat(type.structureType).as(type.name).isEqualTo(VulkanRegistryTest.structureType(binding));
            }
        }
    }

    @Test
    void everyStructureFromAnExtensionNamesThatExtension() {
        for (StructType type : StructType.all()) {
            Needs needs = new Needs();
            needs.value(type.name, type.structureType);
            assertThat(needs.list()).as(type.name).hasSize(type.structureType >= 1_000_000_000 ? 1 : 0);
        }
    }

    static Map<Integer, String> memberNames(Class<?> binding) throws IllegalAccessException {
        Map<Integer, String> names = new TreeMap<>();
        for (Field field : binding.getFields()) {
            if (Modifier.isStatic(field.getModifiers())
                    && field.getDeclaringClass().getPackage() == binding.getPackage()
                    && !field.getName().matches("SIZEOF|ALIGNOF")) {
                names.put(field.getInt(null), field.getName());
            }
        }
        return names;
    }
}
