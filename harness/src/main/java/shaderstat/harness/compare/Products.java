package shaderstat.harness.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import shaderstat.corpus.source.FileKind;
import shaderstat.stats.name.PathNames;

/** Tells by their names which source each measured file was made from, as {@code blur.frag.spv} from {@code blur.slang}. */
final class Products {
    private Products() {}

    /** The measured files of each source. A file belongs to the nearest sources that it is named after. */
    static Map<String, List<String>> bySource(Collection<String> sources, Collection<String> measured) {
        Map<String, List<String>> byStem = sources.stream().collect(Collectors.groupingBy(PathNames::stemOf));
        Map<String, List<String>> products = new HashMap<>();
        for (String product : measured) {
            Comparator<String> nearness = Comparator.comparing(
                            (String source) -> PathNames.folderOf(source).equals(PathNames.folderOf(product)))
                    .thenComparingInt(source -> sharedFolders(source, product))
                    .thenComparingInt(source -> sharedParts(source, product));
            List<String> makers = makers(product, byStem);
            makers.stream().max(nearness).ifPresent(nearest -> makers.stream()
                    .filter(source -> nearness.compare(source, nearest) == 0)
                    .forEach(source -> products.computeIfAbsent(source, unused -> new ArrayList<>())
                            .add(product)));
        }
        return products;
    }

    /** {@code blur_h_ps.spv} comes from {@code blur_h_ps}, or else {@code blur_h}, or else {@code blur}. */
    private static List<String> makers(String product, Map<String, List<String>> byStem) {
        String stem = PathNames.stemOf(product);
        if (FileKind.of(product) != FileKind.SPIRV) {
            // A source comes from its template.
            return byStem.getOrDefault(stem, List.of()).stream()
                    .filter(source -> PathNames.fileNameOf(source).startsWith(PathNames.fileNameOf(product) + "."))
                    .toList();
        }
        while (!byStem.containsKey(stem) && stem.matches(".+[_-].*")) {
            stem = stem.substring(0, Math.max(stem.lastIndexOf('_'), stem.lastIndexOf('-')));
        }
        return byStem.getOrDefault(stem, List.of());
    }

    private static int sharedFolders(String a, String b) {
        return shared(
                PathNames.folderOf(a).split("/", -1), PathNames.folderOf(b).split("/", -1));
    }

    private static int sharedParts(String a, String b) {
        return shared(
                PathNames.fileNameOf(a).split("[._-]", -1),
                PathNames.fileNameOf(b).split("[._-]", -1));
    }

    private static int shared(String[] a, String[] b) {
        Set<String> both = new HashSet<>(List.of(a));
        both.retainAll(List.of(b));
        return both.size();
    }
}
