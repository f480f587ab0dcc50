package shaderstat.harness.vulkan.device;

import static org.lwjgl.system.MemoryUtil.memGetInt;
import static org.lwjgl.system.MemoryUtil.memPutAddress;
import static org.lwjgl.system.MemoryUtil.memPutInt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRGetPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDevice;

/**
 * The features to create a device with, as a chain of structures on the stack.
 *
 * @param address of the {@code VkPhysicalDeviceFeatures2} at the head of the chain
 * @param features the names of those that are on
 * @param extensions the extensions to enable with them
 */
record FeatureChain(long address, Set<String> features, Set<String> extensions) {
    private static final int NEXT = 8;
    private static final int FIRST_FEATURE = 16;

    private static final List<Group> GROUPS = readGroups();

    /** A row of features.txt. */
    private record Group(List<String> extensions, int type, boolean onlyIfAsked, List<String> features) {}

    private record Link(Group group, long address) {}

    static FeatureChain choose(VkPhysicalDevice gpu, Set<String> offered, Application application, MemoryStack stack) {
        List<Link> candidates = new ArrayList<>();
        for (Group group : GROUPS) {
            boolean core = candidates.isEmpty();
            if (core || !Collections.disjoint(offered, group.extensions())) {
                long address = stack.ncalloc(
                        8, 1, FIRST_FEATURE + 4 * (group.features().size() + 1));
                memPutInt(address, group.type());
                candidates.add(new Link(group, address));
            }
        }
        KHRGetPhysicalDeviceProperties2.nvkGetPhysicalDeviceFeatures2KHR(gpu, link(candidates));

        Set<String> features = new HashSet<>();
        Set<String> extensions = new HashSet<>(offered);
        List<Link> kept = new ArrayList<>();
        for (Link link : candidates) {
            List<String> on = keepWanted(link, application);
            features.addAll(on);
            // Some drivers change their code for the extension alone, whatever its features say.
            if (on.isEmpty() && link.group().onlyIfAsked()) {
                extensions.removeAll(link.group().extensions());
            } else {
                kept.add(link);
            }
        }
        return new FeatureChain(link(kept), features, extensions);
    }

    /** Turns off what was not asked for and has to be, and returns what stays on. */
    private static List<String> keepWanted(Link link, Application application) {
        List<String> on = new ArrayList<>();
        long address = link.address() + FIRST_FEATURE;
        for (String feature : link.group().features()) {
            // robustBufferAccess and its cooperative-matrix twin sit among features that cost nothing.
            boolean optional = link.group().onlyIfAsked() || feature.endsWith("obustBufferAccess");
            if (optional
                    ? !application.features().contains(feature)
                    : application.declined().contains(feature)) {
                memPutInt(address, 0);
            } else if (memGetInt(address) != 0) {
                on.add(feature);
            }
            address += 4;
        }
        return on;
    }

    private static long link(List<Link> links) {
        long next = 0;
        for (int i = links.size() - 1; i >= 0; i--) {
            memPutAddress(links.get(i).address() + NEXT, next);
            next = links.get(i).address();
        }
        return next;
    }

    private static List<Group> readGroups() {
        List<Group> groups = new ArrayList<>();
        for (List<String> row : DataFile.rows(FeatureChain.class, "features.txt")) {
            groups.add(new Group(
                    List.of(row.get(0).split(",", -1)),
                    Integer.parseInt(row.get(1)),
                    row.get(2).equals("asked"),
                    row.subList(3, row.size())));
        }
        return groups;
    }
}
